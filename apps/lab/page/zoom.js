'use strict';

/**
 * Lets the reader zoom and pan a picture of 100 by 100: by the wheel, by dragging, or by buttons.
 * @param {HTMLElement} frame
 * @param {SVGElement} svg
 */
function makeZoomable(frame, svg) {
  let [left, top, size] = [0, 0, 100];
  /** @param {number} x @param {number} y */
  function moveTo(x, y) {
    [left, top] = [x, y].map((corner) => Math.min(Math.max(corner, 0), 100 - size));
    svg.setAttribute('viewBox', `${left} ${top} ${size} ${size}`);
    svg.classList.toggle('zoomed', size < 100);
  }
  /**
   * The point at these shares of the width and the height stays where it is.
   * @param {number} factor
   */
  function zoom(factor, across = 0.5, down = 0.5) {
    const shrunk = size - Math.min(Math.max(size / factor, 2), 100);
    size -= shrunk;
    moveTo(left + shrunk * across, top + shrunk * down);
  }

  const buttons = addElement(frame, 'div', 'zoom');
  for (const [text, title, factor] of /** @type {const} */ ([['+', 'Zoom in', 2], ['−', 'Zoom out', 0.5]])) {
    const button = addElement(buttons, 'button', '', text);
    setAttributes(button, { title, 'aria-label': title });
    button.addEventListener('click', () => zoom(factor));
  }
  svg.addEventListener('wheel', (event) => {
    // With nothing left to zoom out of, the wheel scrolls the page.
    if (size === 100 && event.deltaY >= 0) return;
    event.preventDefault();
    const { x, y, width, height } = svg.getBoundingClientRect();
    zoom(1.2 ** -Math.sign(event.deltaY), (event.clientX - x) / width, (event.clientY - y) / height);
  }, { passive: false });

  let grip = { x: 0, y: 0, left, top };
  svg.addEventListener('pointerdown', (event) => { grip = { x: event.clientX, y: event.clientY, left, top }; });
  svg.addEventListener('pointermove', (event) => {
    const [across, down] = [event.clientX - grip.x, event.clientY - grip.y];
    // A small slip is still a click, which a capture would take from its target.
    if (event.buttons === 0 || (Math.hypot(across, down) < 5 && !svg.hasPointerCapture(event.pointerId))) return;
    svg.setPointerCapture(event.pointerId);
    const scale = size / svg.getBoundingClientRect().width;
    moveTo(grip.left - across * scale, grip.top - down * scale);
  });
  moveTo(0, 0);
}
