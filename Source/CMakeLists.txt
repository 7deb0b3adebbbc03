# One library for each directory. A layer may use only those declared before it.
function(octadrift_add_layer directory)
  string(TOLOWER "octadrift_${directory}" target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${directory}/*.cpp)
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE ${OCTADRIFT_WARNINGS})
  target_link_libraries(${target} ${ARGN})
endfunction()

octadrift_add_layer(Noise PUBLIC hwy::hwy)
# The kernels store vectors as class members, which sizeless vector types do not allow. ARM uses NEON.
set(disabled_targets HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)
if(APPLE)
  # Before Highway 1.4, Apple's clang 17 is reported to fail on it, and no kernel uses bf16.
  string(APPEND disabled_targets |HWY_NEON_BF16)
endif()
if(NOT MINGW) # MinGW targets only x86, and its windres would interpret "|" as a shell pipe.
  target_compile_definitions(octadrift_noise PUBLIC "HWY_DISABLED_TARGETS=(${disabled_targets})")
endif()
octadrift_add_layer(Dsp PUBLIC octadrift_noise PRIVATE fftw)
# Model/ uses only the header-only parts of Noise/.
octadrift_add_layer(Model PUBLIC nlohmann_json::nlohmann_json)
octadrift_add_layer(Engine PUBLIC octadrift_dsp octadrift_model)
# A control block calls many small functions, which can be inlined within one translation unit.
set_target_properties(octadrift_engine PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(octadrift_engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:-finline-limit=400>)
# A kernel's file includes itself once for each instruction set.
set_target_properties(octadrift_noise octadrift_dsp PROPERTIES UNITY_BUILD OFF)

if(NOT MSVC AND NOT OCTADRIFT_SANITIZE)
  # These libraries use most of the CPU time. The others are built at -O2, which compiles much faster.
  foreach(target octadrift_noise octadrift_dsp octadrift_engine)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O3>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
      # GCC's inline "rep movs" has a high startup cost, and a control block copies many small buffers.
      target_compile_options(${target} PRIVATE -mstringop-strategy=libcall)
    endif()
  endforeach()
endif()

if(OCTADRIFT_THREAD_TESTS_ONLY)
  # That build is otherwise unoptimised, and its tests spend their time in these.
  foreach(target octadrift_noise octadrift_dsp octadrift_engine)
    target_compile_options(${target} PRIVATE -O1)
  endforeach()
endif()

if(NOT OCTADRIFT_WITH_JUCE)
  # The adapter between hosts and the engine needs no JUCE, and the tests render through it.
  file(GLOB sources CONFIGURE_DEPENDS Plugin/Host/*.cpp)
  add_library(octadrift_host STATIC ${sources})
  target_link_libraries(octadrift_host PUBLIC octadrift_engine)
  return()
endif()

file(GLOB_RECURSE presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/Resources/Presets/*.octadrift)
juce_add_binary_data(octadrift_factory HEADER_NAME PresetData.h NAMESPACE PresetData SOURCES ${presets})
# JUCE 7.0.5 does not regenerate the data after a preset changes.
get_target_property(generated octadrift_factory SOURCES)
list(GET generated 0 generated)
add_custom_command(OUTPUT ${generated} APPEND DEPENDS ${presets})
file(GLOB fonts ${PROJECT_SOURCE_DIR}/Resources/Fonts/*.ttf)
juce_add_binary_data(octadrift_fonts HEADER_NAME Fonts.h NAMESPACE Fonts SOURCES ${fonts})

octadrift_add_layer(Platform PUBLIC octadrift_model octadrift_juce)
# These files include X11's or Windows' headers, whose macros would break other files.
set_source_files_properties(Platform/HostDetection.cpp Platform/NativeEvents.cpp Platform/NativeKeys.cpp
  Platform/Processes.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
octadrift_add_layer(Presets PUBLIC octadrift_platform PRIVATE octadrift_factory)
octadrift_add_layer(Hosting PUBLIC octadrift_engine octadrift_platform)
target_link_options(octadrift_hosting INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--wrap=lilv_instance_free>) # See Lv2World.h.
octadrift_add_layer(Offline PUBLIC octadrift_hosting PRIVATE codecs loudness)
octadrift_add_layer(Plugin PUBLIC octadrift_hosting octadrift_presets)
octadrift_add_layer(Gui PUBLIC octadrift_plugin octadrift_offline octadrift_presets PRIVATE octadrift_fonts)

if(NOT MSVC AND NOT OCTADRIFT_SANITIZE)
  # The pixel loops in these files must be vectorised.
  set_source_files_properties(Gui/Views/Rasteriser.cpp Gui/Views/Plot.cpp PROPERTIES
    COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3;-fno-trapping-math>" SKIP_PRECOMPILE_HEADERS ON)
endif()

# Parsing JUCE's headers is most of the time that each of these files takes.
target_precompile_headers(octadrift_hosting PRIVATE <juce_audio_utils/juce_audio_utils.h>)
target_precompile_headers(octadrift_plugin REUSE_FROM octadrift_hosting)
target_precompile_headers(octadrift_offline REUSE_FROM octadrift_hosting)
target_precompile_headers(octadrift_gui REUSE_FROM octadrift_hosting)

add_subdirectory(Apps)
