file(GLOB sources CONFIGURE_DEPENDS Standalone/*.cpp)
add_library(octadrift_apps STATIC ArdourRestartFilter.cpp PluginProcessor.cpp ${sources})
# This file includes the VST3 headers, whose macros would break other files. Their interfaces have no destructor.
set_source_files_properties(ArdourRestartFilter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Wno-non-virtual-dtor>)
target_compile_options(octadrift_apps PRIVATE ${OCTADRIFT_WARNINGS})
target_link_libraries(octadrift_apps PUBLIC octadrift_gui)
target_precompile_headers(octadrift_apps REUSE_FROM octadrift_hosting)

file(GLOB sources CONFIGURE_DEPENDS Cli/*.cpp)
add_executable(octadrift ${sources} Cli/Utf8.manifest)
if(MINGW)
  enable_language(RC)
  target_sources(octadrift PRIVATE Cli/Manifest.rc)
endif()
# This file needs Windows' headers, whose macros would break other files.
set_source_files_properties(Cli/Terminal.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(octadrift PRIVATE OCTADRIFT_VERSION="${PROJECT_VERSION}")
target_compile_options(octadrift PRIVATE ${OCTADRIFT_WARNINGS})
target_link_libraries(octadrift PRIVATE octadrift_gui CLI11::CLI11)
# The generator expression keeps Visual Studio and Xcode from adding a subdirectory for the configuration.
set_target_properties(octadrift PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)

add_executable(octadrift-scanner Scanner/Main.cpp Cli/Utf8.manifest)
if(MINGW)
  target_sources(octadrift-scanner PRIVATE Cli/Manifest.rc)
endif()
target_compile_options(octadrift-scanner PRIVATE ${OCTADRIFT_WARNINGS})
target_link_libraries(octadrift-scanner PRIVATE octadrift_hosting)
set_target_properties(octadrift-scanner PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
add_dependencies(octadrift octadrift-scanner)

# Copies the plug-in scanner beside the binary of `target`, where Hosting/PluginScanner.cpp looks for it.
function(octadrift_add_scanner target)
  add_dependencies(${target} octadrift-scanner)
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:octadrift-scanner> $<TARGET_FILE_DIR:${target}>)
endfunction()

add_executable(octadrift_host_presets HostPresets/Main.cpp)
target_compile_options(octadrift_host_presets PRIVATE ${OCTADRIFT_WARNINGS})
target_link_libraries(octadrift_host_presets PRIVATE octadrift_presets)

if(OCTADRIFT_SANITIZE)
  set(formats Standalone) # A host that is not sanitized cannot load a plug-in that is.
elseif(APPLE)
  set(formats VST3 AU Standalone)
elseif(WIN32)
  set(formats VST3 Standalone)
else()
  set(formats VST3 LV2 Standalone)
endif()
set(OCTADRIFT_FORMATS ${formats} CACHE INTERNAL "")

# Hosts identify a plug-in by its codes and its URN, so these never change.
function(octadrift_add_plugin target name code urn)
  juce_add_plugin(${target}
    PRODUCT_NAME "${name}"
    FORMATS ${formats}
    COMPANY_NAME Octadrift
    BUNDLE_ID org.octadrift.${target}
    PLUGIN_MANUFACTURER_CODE Odft
    PLUGIN_CODE ${code}
    LV2URI ${urn}
    NEEDS_MIDI_INPUT TRUE
    NEEDS_MIDI_OUTPUT TRUE
    EDITOR_WANTS_KEYBOARD_FOCUS TRUE
    BLUETOOTH_PERMISSION_ENABLED TRUE # Otherwise macOS terminates the app when the device dialog's Bluetooth button is used.
    ${ARGN})
  target_sources(${target} PRIVATE Entry.cpp)
  set_source_files_properties(Entry.cpp PROPERTIES COMPILE_OPTIONS "${OCTADRIFT_WARNINGS}")
  list(TRANSFORM formats PREPEND ${target}_ OUTPUT_VARIABLE wrappers)
  set_target_properties(${target} ${wrappers} PROPERTIES UNITY_BUILD OFF)
  foreach(wrapper IN LISTS wrappers)
    octadrift_add_scanner(${wrapper})
  endforeach()
  if(MINGW)
    # JUCE 7's wrappers lower _WIN32_WINNT to Windows 2000, for which GCC declares no condition variables.
    foreach(wrapper IN LISTS wrappers)
      target_compile_options(${wrapper} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-include mutex>")
    endforeach()
  endif()
  target_link_libraries(${target} PUBLIC octadrift_apps)
  target_compile_definitions(${target} PUBLIC JUCE_USE_CUSTOM_PLUGIN_STANDALONE_APP=1)

  if(VST3 IN_LIST formats)
    # Hosts look for presets under the names of the maker and the plug-in. The paths are relative for Wine.
    add_custom_command(OUTPUT ${target}-presets.stamp DEPENDS octadrift_host_presets VERBATIM
      COMMAND octadrift_host_presets ${target} vst3 Odft${code} "vst3-presets/Octadrift/${name}"
      COMMAND ${CMAKE_COMMAND} -E touch ${target}-presets.stamp)
    add_custom_target(${target}_presets DEPENDS ${target}-presets.stamp)
    add_dependencies(${target}_All ${target}_presets)
  endif()

  if(LV2 IN_LIST formats)
    # Debian's JUCE ignores the LV2URI option.
    target_compile_definitions(${target} PUBLIC JucePlugin_LV2URI="${urn}")
    foreach(format VST3 LV2)
      target_link_options(${target}_${format} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/EntryPoints.map)
    endforeach()
  endif()
endfunction()

octadrift_add_plugin(instrument "Octadrift" Odin urn:octadrift:instrument
  IS_SYNTH TRUE
  VST3_CATEGORIES Instrument Synth
  DESCRIPTION "A synthesiser made of fractal noise")
octadrift_add_plugin(fx "Octadrift FX" Odfx urn:octadrift:fx
  VST3_CATEGORIES Fx Modulation
  MICROPHONE_PERMISSION_ENABLED TRUE
  DESCRIPTION "Organic movement that locks to the song")

if(LV2 IN_LIST formats)
  # The entry points are those of Lv2/Wrapper.cpp, which calls JUCE's.
  add_library(octadrift_lv2 OBJECT Lv2/Wrapper.cpp Lv2/PositionReader.cpp)
  target_compile_options(octadrift_lv2 PRIVATE ${OCTADRIFT_WARNINGS})
  target_link_libraries(octadrift_lv2 PRIVATE octadrift_apps)
  add_executable(octadrift_turtle Lv2/ExtendTurtle.cpp)
  target_compile_options(octadrift_turtle PRIVATE ${OCTADRIFT_WARNINGS})
  target_link_libraries(octadrift_turtle PRIVATE octadrift_model)
  foreach(product instrument fx)
    target_link_libraries(${product}_LV2 PRIVATE octadrift_lv2)
    target_compile_definitions(${product}_LV2 PRIVATE lv2_descriptor=wrappedDescriptor lv2ui_descriptor=wrappedUiDescriptor)
    add_dependencies(${product}_LV2 octadrift_turtle octadrift_host_presets)
    add_custom_command(TARGET ${product}_LV2 POST_BUILD VERBATIM
      COMMAND octadrift_turtle ${product} $<TARGET_FILE_DIR:${product}_LV2>
      COMMAND octadrift_host_presets ${product} lv2 urn:octadrift:${product} $<TARGET_FILE_DIR:${product}_LV2>)
  endforeach()
endif()

add_custom_target(products ALL)
add_dependencies(products octadrift instrument_All fx_All)
