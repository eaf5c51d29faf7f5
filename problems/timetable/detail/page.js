'use strict';
// A timetable's page is complete without this script. It adds a search box, and a button that prints
// one timetable alone.

{
  /** @param {string} text */
  const plain = (text) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const sheets = [...document.querySelectorAll('section')]
    .map((section) => ({ section, name: plain(section.querySelector('h3')?.textContent ?? '') }));
  const box = /** @type {HTMLInputElement} */ (document.querySelector('#search'));
  const found = /** @type {HTMLElement} */ (document.querySelector('#found'));

  box.hidden = false;
  box.addEventListener('input', () => {
    const words = plain(box.value).split(/\s+/).filter(Boolean);
    for (const { section, name } of sheets) section.hidden = !words.every((word) => name.includes(word));
    const count = sheets.filter(({ section }) => !section.hidden).length;
    document.body.classList.toggle('searching', words.length > 0);
    found.textContent = words.length > 0 ? `${count} found` : '';
  });

  for (const { section } of sheets) {
    const button = document.createElement('button');
    button.textContent = 'Print';
    button.addEventListener('click', () => {
      section.classList.add('alone');
      window.print();
    });
    section.prepend(button);
  }
  window.addEventListener('afterprint', () => document.querySelector('.alone')?.classList.remove('alone'));
}
