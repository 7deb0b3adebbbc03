find_package(JUCE CONFIG REQUIRED)

# JUCE's modules are sources that every target would compile again. This library compiles them once.
add_library(octadrift_juce STATIC)
target_link_libraries(octadrift_juce PRIVATE juce::juce_audio_utils)
target_compile_definitions(octadrift_juce
  PUBLIC
    JUCE_WEB_BROWSER=0
    JUCE_USE_CURL=0
    JUCE_VST3_CAN_REPLACE_VST2=0
    JUCE_PLUGINHOST_VST3=1
    $<$<PLATFORM_ID:Linux>:JUCE_PLUGINHOST_LV2=1>
    $<$<PLATFORM_ID:Darwin>:JUCE_PLUGINHOST_AU=1>
    $<$<VERSION_LESS:${JUCE_VERSION},8>:JUCE_DISPLAY_SPLASH_SCREEN=0>
    $<$<PLATFORM_ID:Linux>:JUCE_JACK=1>
    JUCE_JACK_CLIENT_NAME="Octadrift"
  INTERFACE $<TARGET_PROPERTY:octadrift_juce,COMPILE_DEFINITIONS>)
target_include_directories(octadrift_juce SYSTEM
  INTERFACE $<TARGET_PROPERTY:octadrift_juce,INCLUDE_DIRECTORIES>)
set_target_properties(octadrift_juce PROPERTIES UNITY_BUILD OFF)
if(APPLE)
  target_link_libraries(octadrift_juce PUBLIC $<LINK_LIBRARY:FRAMEWORK,AudioUnit,CoreAudioKit>) # For hosting.
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # A constructor template of AudioPluginInstance's could never compile, which Clang rejects since version 20.
  target_compile_options(octadrift_juce PUBLIC -fdelayed-template-parsing -Wno-delayed-template-parsing-in-cxx20)
  # JUCE 7 destroys unique_ptrs to incomplete types, which Clang rejects if the destructor is constexpr.
  target_compile_definitions(octadrift_juce PUBLIC $<$<VERSION_LESS:${JUCE_VERSION},8>:_GLIBCXX23_CONSTEXPR=>)
endif()
if(OCTADRIFT_SANITIZE)
  # Instrumented JUCE takes minutes to optimise. Its GIF reader, which decodes the drag cursor, indexes just before an
  # array within the same object. The VST3 SDK requires NDEBUG or _DEBUG.
  target_compile_options(octadrift_juce PRIVATE -O0 -fno-sanitize=array-bounds -DNDEBUG)
endif()
if(OCTADRIFT_FUZZ)
  target_compile_options(octadrift_juce PRIVATE -fno-sanitize=fuzzer-no-link) # Only Source/ guides the fuzzers.
endif()
set_target_properties(juce_audio_plugin_client PROPERTIES INTERFACE_LINK_LIBRARIES "")

if(VCPKG_TOOLCHAIN)
  # Upstream JUCE compiles its own FLAC, Vorbis and Ogg with C linkage, which would duplicate libsndfile's.
  # Its PNG and JPEG are in C++ namespaces, and no other library here links zlib.
  target_compile_definitions(octadrift_juce PUBLIC JUCE_INCLUDE_FLAC_CODE=0 JUCE_INCLUDE_OGGVORBIS_CODE=0)
  target_link_libraries(octadrift_juce PUBLIC FLAC::FLAC Vorbis::vorbisenc Vorbis::vorbisfile)
else()
  # Debian's JUCE uses the system's codecs.
  pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET libpng libjpeg flac vorbis vorbisfile vorbisenc ogg zlib)
  target_link_libraries(octadrift_juce PUBLIC PkgConfig::CODECS)
endif()
