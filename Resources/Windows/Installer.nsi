; Needs VERSION, STAGED (the files, as in the zip) and OUTPUT.
Target amd64-unicode
!include MUI2.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Octadrift"

Name "Octadrift ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$PROGRAMFILES64\Octadrift"
InstallDirRegKey HKLM "${ENTRY}" InstallLocation
RequestExecutionLevel admin
ManifestDPIAware true
SetCompressor /SOLID lzma
AllowSkipFiles off ; A DAW that has a plug-in open locks it, and skipping would leave the old version.

!insertmacro MUI_PAGE_LICENSE "${STAGED}/manual/copyright"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Section
  SetShellVarContext all
  SetOutPath "$COMMONFILES64\VST3"
  File /r "${STAGED}/VST3/*"
  SetOutPath "$APPDATA\VST3 Presets" ; For all users, this is in ProgramData.
  File /r "${STAGED}/VST3 Presets/*"
  SetOutPath "$INSTDIR\Octadrift manual"
  File /r "${STAGED}/manual/*"
  SetOutPath "$INSTDIR\bin"
  File "${STAGED}/bin/*"
  SetOutPath "$INSTDIR\apps"
  File "${STAGED}/apps/*"

  CreateDirectory "$SMPROGRAMS\Octadrift"
  CreateShortcut "$SMPROGRAMS\Octadrift\Octadrift.lnk" "$INSTDIR\apps\Octadrift.exe"
  CreateShortcut "$SMPROGRAMS\Octadrift\Octadrift FX.lnk" "$INSTDIR\apps\Octadrift FX.exe"

  WriteUninstaller "$INSTDIR\Uninstall.exe"
  WriteRegStr HKLM "${ENTRY}" DisplayName Octadrift
  WriteRegStr HKLM "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKLM "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKLM "${ENTRY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKLM "${ENTRY}" NoModify 1
  WriteRegDWORD HKLM "${ENTRY}" NoRepair 1
SectionEnd

; Presets are in %APPDATA%, and stay. The folder may be one that the user keeps other things in.
Section Uninstall
  SetShellVarContext all
  RMDir /r "$COMMONFILES64\VST3\Octadrift.vst3"
  RMDir /r "$COMMONFILES64\VST3\Octadrift FX.vst3"
  RMDir /r "$APPDATA\VST3 Presets\Octadrift"
  RMDir /r "$SMPROGRAMS\Octadrift"
  Delete "$INSTDIR\apps\Octadrift.exe"
  Delete "$INSTDIR\apps\Octadrift FX.exe"
  Delete "$INSTDIR\bin\octadrift.exe"
  Delete "$INSTDIR\bin\octadrift-scanner.exe"
  Delete "$INSTDIR\apps\octadrift-scanner.exe"
  RMDir /r "$INSTDIR\Octadrift manual"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR\apps"
  RMDir "$INSTDIR\bin"
  RMDir "$INSTDIR"
  DeleteRegKey HKLM "${ENTRY}"
SectionEnd
