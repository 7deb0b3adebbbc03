install(TARGETS octadrift octadrift-scanner RUNTIME DESTINATION bin)
if(WIN32)
  install(TARGETS octadrift-scanner RUNTIME DESTINATION apps)
endif()

# JUCE adds a file to a VST3 after signing it, and does not sign the rest. Some hosts reject such a bundle.
function(octadrift_sign path)
  if(APPLE)
    install(CODE "execute_process(COMMAND codesign --force --deep --sign - \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${path}\"
                                  COMMAND_ERROR_IS_FATAL ANY)")
  endif()
endfunction()

foreach(product instrument fx)
  get_target_property(name ${product} JUCE_PRODUCT_NAME)
  foreach(format IN LISTS OCTADRIFT_FORMATS)
    get_target_property(artefact ${product}_${format} JUCE_PLUGIN_ARTEFACT_FILE)
    if(NOT format STREQUAL "Standalone")
      string(REPLACE AU component extension ${format})
      string(TOLOWER ${extension} extension)
      install(DIRECTORY "${artefact}" DESTINATION lib/${extension} USE_SOURCE_PERMISSIONS)
      octadrift_sign("lib/${extension}/${name}.${extension}")
    elseif(APPLE OR WIN32)
      # These systems ignore letter case, so Octadrift cannot share a directory with octadrift.
      install(TARGETS ${product}_Standalone RUNTIME DESTINATION apps BUNDLE DESTINATION apps)
      octadrift_sign("apps/${name}.app")
    else()
      install(TARGETS ${product}_Standalone RUNTIME DESTINATION bin)
    endif()
  endforeach()
endforeach()

if(VST3 IN_LIST OCTADRIFT_FORMATS)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/Source/Apps/vst3-presets/ DESTINATION share/vst3/presets)
endif()

install(FILES LICENSE DESTINATION share/doc/octadrift RENAME copyright)
install(FILES Resources/Fonts/LICENSE.txt DESTINATION share/doc/octadrift/Resources/Fonts)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/octadrift)
install(DIRECTORY docs DESTINATION share/doc/octadrift)
include(${CMAKE_CURRENT_LIST_DIR}/Licences.cmake)

if(LINUX)
  install(FILES Resources/Desktop/octadrift.desktop Resources/Desktop/octadrift-fx.desktop DESTINATION share/applications)
  install(FILES Resources/Desktop/octadrift.svg DESTINATION share/icons/hicolor/scalable/apps)

  set(CPACK_PACKAGE_NAME octadrift)
  set(CPACK_PACKAGE_CONTACT "The Octadrift maintainers")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Fractal noise synthesiser and modulation effect")
  set(CPACK_PACKAGE_DESCRIPTION "VST3 and LV2 plug-ins, standalone apps and a command-line renderer.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION sound)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # JUCE loads these with dlopen, which dpkg-shlibdeps cannot detect. It also needs one system font.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libx11-6, libxext6, libxcursor1, libxinerama1, libxrandr2, libxrender1, fontconfig-config")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "zenity | kdialog") # For the desktop's own file chooser.
  set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_BINARY_DIR}/RequireLicences.cmake)
  include(CPack)
endif()

if(MINGW)
  set(download_prefix ${PROJECT_BINARY_DIR}/octadrift-${PROJECT_VERSION}-windows)
  set(staging_directory ${PROJECT_BINARY_DIR}/staged)
  add_custom_target(downloads
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${staging_directory} ${download_prefix}.zip ${download_prefix}-setup.exe
    COMMAND ${CMAKE_COMMAND} -P ${PROJECT_BINARY_DIR}/RequireLicences.cmake
    COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${staging_directory}
    COMMAND ${CMAKE_COMMAND} -E rename ${staging_directory}/lib/vst3 ${staging_directory}/VST3
    COMMAND ${CMAKE_COMMAND} -E rename ${staging_directory}/share/vst3/presets "${staging_directory}/VST3 Presets"
    COMMAND ${CMAKE_COMMAND} -E rename ${staging_directory}/share/doc/octadrift ${staging_directory}/manual
    COMMAND ${CMAKE_COMMAND} -E chdir ${staging_directory} ${CMAKE_COMMAND} -E tar cf ${download_prefix}.zip --format=zip VST3 "VST3 Presets" apps bin manual
    COMMAND makensis -V2 -WX -DVERSION=${PROJECT_VERSION} -DSTAGED=${staging_directory} -DOUTPUT=${download_prefix}-setup.exe
            ${PROJECT_SOURCE_DIR}/Resources/Windows/Installer.nsi
    DEPENDS products VERBATIM)
endif()
