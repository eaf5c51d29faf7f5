# Installs to a new prefix, then runs the installed command and builds two of the docs' programs
# there.
set(work ${BUILD}/package-test)
set(example ${BUILD}/tests/docs/example-README-1)
set(study ${BUILD}/tests/docs/example-studying-1)
file(REMOVE_RECURSE ${work})

function(step)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect wanted)
  if(NOT output STREQUAL wanted)
    message(FATAL_ERROR "expected '${wanted}' and got '${output}'")
  endif()
endfunction()

step(${CMAKE_COMMAND} --install ${BUILD} --prefix ${work}/prefix)
step(${work}/prefix/bin/ferz queens 4)
expect("2 4 1 3\n")
file(WRITE ${work}/pair.mzn "include \"globals.mzn\"; array[1..2] of var 1..2: x; constraint circuit(x);")
step(${CMAKE_COMMAND} -E env MZN_SOLVER_PATH=${work}/prefix/share/minizinc/solvers
     minizinc --solver ferz ${work}/pair.mzn)
expect("x = [2, 1];\n----------\n")

step(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR} -B ${work}/build -G Ninja
     -DCMAKE_PREFIX_PATH=${work}/prefix -DCMAKE_CXX_COMPILER=${COMPILER} -DEXAMPLE=${example}
     -DSTUDY=${study})
step(${CMAKE_COMMAND} --build ${work}/build)
step(${work}/build/user)
file(READ ${example}.txt wanted)
expect("${wanted}")
step(${work}/build/student)
file(READ ${study}.txt wanted)
expect("${wanted}")
