# Gets Ferz in the way that ROUTE names (install, deb or fetch), and uses it as the README says.
set(work ${BUILD}/package-test/${ROUTE})
set(example ${BUILD}/tests/docs/example-README-1)
set(study ${BUILD}/tests/docs/example-studying-1)
file(REMOVE_RECURSE ${work})
file(MAKE_DIRECTORY ${work})

function(step)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect wanted)
  if(NOT output STREQUAL wanted)
    message(FATAL_ERROR "expected '${wanted}' and got '${output}'")
  endif()
endfunction()

function(use_command prefix)
  step(${prefix}/bin/ferz queens 4)
  expect("2 4 1 3\n")
  file(WRITE ${work}/pair.mzn
       "include \"globals.mzn\"; array[1..2] of var 1..2: x; constraint circuit(x);")
  step(${CMAKE_COMMAND} -E env MZN_SOLVER_PATH=${prefix}/share/minizinc/solvers
       minizinc --solver ferz ${work}/pair.mzn)
  expect("x = [2, 1];\n----------\n")
  step(${prefix}/bin/ferz timetable --template ${work}/school.xlsx)
  step(grep -c -e "^.SS ferz study queens$" -e "^.SS ferz exams$" ${prefix}/share/man/man1/ferz.1)
  expect("2\n")
  file(WRITE ${work}/complete.bash [[
    source "$1/share/bash-completion/completions/ferz"
    COMP_WORDS=(ferz ti) COMP_CWORD=1
    _ferz "$1/bin/ferz" ti ferz
    echo "${COMPREPLY[@]}"
    COMP_WORDS=(ferz exams e.csv --per) COMP_CWORD=3
    _ferz "$1/bin/ferz" --per e.csv
    echo "${COMPREPLY[@]}"
  ]])
  step(bash ${work}/complete.bash ${prefix})
  expect("timetable\n--periods --per-day\n")
endfunction()

# What only the command and the tests need cannot be found.
function(use_library)
  step(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR} -B ${work}/build -G Ninja --no-warn-unused-cli
       -DCMAKE_CXX_COMPILER=${COMPILER} -DEXAMPLE=${example} -DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON
       -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON -DCMAKE_DISABLE_FIND_PACKAGE_Catch2=ON
       -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON ${ARGN})
  step(${CMAKE_COMMAND} --build ${work}/build)
  step(${work}/build/user)
  file(READ ${example}.txt wanted)
  expect("${wanted}")
endfunction()

function(compile_headers_alone folder)
  file(GLOB_RECURSE headers ${folder}/*.hpp)
  list(FILTER headers EXCLUDE REGEX "/detail/[^/]*$")
  foreach(header IN LISTS headers)
    step(${COMPILER} -std=c++20 -Wall -Wextra -Werror -fsyntax-only -I${folder} -include ${header}
         -x c++ /dev/null)
  endforeach()
endfunction()

if(ROUTE STREQUAL "install")
  step(${CMAKE_COMMAND} --install ${BUILD} --prefix ${work}/prefix)
  compile_headers_alone(${work}/prefix/include)
  use_command(${work}/prefix)
  use_library(-DCMAKE_PREFIX_PATH=${work}/prefix -DSTUDY=${study})
  step(${work}/build/student)
  file(READ ${study}.txt wanted)
  expect("${wanted}")
  step(${work}/build/own_module)
  if(NOT output MATCHES "^guest  seat\nAda       2\nBo        1\nAda,2\n<svg .*>Bo</text>\n</svg>\n$")
    message(FATAL_ERROR "a user's module printed '${output}'")
  endif()
elseif(ROUTE STREQUAL "deb")
  step(${CMAKE_CPACK_COMMAND} --config ${BUILD}/CPackConfig.cmake -B ${work})
  file(GLOB deb ${work}/ferz_*.deb)
  step(dpkg-deb --field ${deb} Depends)
  if(output MATCHES "mpi" OR NOT output MATCHES "libpugixml")
    message(FATAL_ERROR "the package depends on ${output}")
  endif()
  step(dpkg-deb --extract ${deb} ${work}/root)
  use_command(${work}/root/usr)
  use_library(-DCMAKE_PREFIX_PATH=${work}/root/usr)
else()
  step(git -C ${SOURCE} rev-parse HEAD)
  string(STRIP "${output}" commit)
  use_library(-DREPOSITORY=file://${SOURCE} -DCOMMIT=${commit} -DCMAKE_UNITY_BUILD=ON
              -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
endif()
