cmake_minimum_required(VERSION 4.4)
project(Octadrift VERSION 2.0.0 LANGUAGES C CXX)

option(OCTADRIFT_WITH_JUCE "Build the plug-ins and programs, not only the layers without JUCE" ON)
option(OCTADRIFT_TESTS "Build the tests and benchmarks" ON)
option(OCTADRIFT_WERROR "Treat warnings in Source/ as errors" OFF)
option(OCTADRIFT_FUZZ "Build the libFuzzer programs (needs clang)" OFF)
set(OCTADRIFT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
if(OCTADRIFT_WITH_JUCE)
  include(cmake/Juce.cmake)
endif()

add_subdirectory(Source)
if(OCTADRIFT_WITH_JUCE)
  include(cmake/Install.cmake)
endif()

if(OCTADRIFT_TESTS)
  enable_testing()
  add_subdirectory(Tests)
endif()
