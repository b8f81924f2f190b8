; build.py defines VERSION, INSTALLER, and WORK, which holds the program and the pictures.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "Horses"
BrandingText "Horses ${VERSION}"
OutFile "${INSTALLER}"

!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

; Not $LOCALAPPDATA\Horses, which is the data folder. Nobody may choose another, so nothing but
; what was installed is ever in PROGRAM, and it can be deleted whole.
!define FOLDER "$LOCALAPPDATA\Programs\Horses"
!define PROGRAM "${FOLDER}\program"
!define START '-m horses.desktop'
; Windows puts this folder on every user's PATH, so the PATH needn't be edited.
!define COMMANDS "$LOCALAPPDATA\Microsoft\WindowsApps"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Horses"

!define MUI_ICON "${WORK}/program/horses.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}/side.bmp"
!define MUI_WELCOMEPAGE_TITLE "Install Horses"
!define MUI_WELCOMEPAGE_TEXT "Horses runs race nights with play money, and is used in your web \
  browser.$\n$\nThis installs it for you alone. It needs no administrator and no internet.$\n$\n\
  If you have Horses already, your nights and purses are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "Horses is installed"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu. It opens in your web browser, at \
  a page where you can let phones in, and stop it when you have finished."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Start Horses now"
!define MUI_FINISHPAGE_RUN_FUNCTION Start
; The page's only other tick box.
!define MUI_FINISHPAGE_SHOWREADME
!define MUI_FINISHPAGE_SHOWREADME_TEXT "Put an icon on the desktop"
!define MUI_FINISHPAGE_SHOWREADME_FUNCTION AddToDesktop
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes Horses, but not your nights, purses and backups. \
  They will be there if you install it again."
!define MUI_UNCONFIRMPAGE_TEXT_LOCATION "They are kept in:"
!define MUI_UNCONFIRMPAGE_VARIABLE $Data
Var Data
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

VIProductVersion 0.0.0.0  ; it must be four numbers, which a version needn't be
VIAddVersionKey ProductName "Horses"
VIAddVersionKey FileDescription "Horses installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!macro Shortcut folder
  ; This becomes the working folder, which a browser may inherit and keep from being deleted.
  SetOutPath "$PROFILE"
  CreateShortcut "${folder}\Horses.lnk" "${PROGRAM}\pythonw.exe" "${START}" \
    "${PROGRAM}\horses.ico" 0 SW_SHOWNORMAL "" "Race nights with play money"
!macroend

; Sets the error flag if so. Windows won't open a library for writing while a program has it loaded.
!macro CheckIfRunning
  FindFirst $0 $1 "${PROGRAM}\python31*.dll"  ; what is there may be another version's
  FindClose $0
  ClearErrors
  ${If} $1 != ""
    FileOpen $0 "${PROGRAM}\$1" a
    FileClose $0
  ${EndIf}
!macroend

!macro RemoveProgram
  !insertmacro CheckIfRunning
  ${If} ${Errors}
    ${IfNot} ${Cmd} `MessageBox MB_OKCANCEL|MB_ICONEXCLAMATION "Horses is running, and must be \
        stopped first. Anyone who is playing will be cut off, but every bet is saved.$\n$\n\
        Stop it now?" /SD IDOK IDOK`
      Quit
    ${EndIf}
    InitPluginsDir
    File "/oname=$PLUGINSDIR\stop.py" stop.py
    nsExec::Exec '"${PROGRAM}\python.exe" "$PLUGINSDIR\stop.py"'
    Pop $0
    Sleep 1000  ; Windows lets go of a program's files a moment after it has ended
  ${EndIf}
  ${Do}
    !insertmacro CheckIfRunning
    ${IfNot} ${Errors}
      RMDir /r "${PROGRAM}"
    ${EndIf}
    ${IfNot} ${FileExists} "${PROGRAM}\*.dll"
    ${AndIfNot} ${FileExists} "${PROGRAM}\Lib\*"
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONSTOP "Some of Horses' files are still in \
        use. Wait a moment and press Retry, or restart the computer and begin again." \
        /SD IDCANCEL IDRETRY`
      Quit
    ${EndIf}
  ${Loop}
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "Horses needs a 64-bit computer with Windows 10 or later." /SD IDOK
    Quit
  ${EndIf}
  ; An impatient second double click would delete what the first was installing.
  System::Call 'kernel32::CreateMutex(p 0, i 0, t "Horses installer") ?e'
  Pop $0
  ${If} $0 = 183  ; ERROR_ALREADY_EXISTS
    MessageBox MB_ICONINFORMATION "Horses' installer is open already." /SD IDOK
    Quit
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "${PROGRAM}"
  File /r "${WORK}/program/*"
  WriteUninstaller "${FOLDER}\uninstall.exe"
  SetOutPath "${COMMANDS}"
  File horses.cmd
  !insertmacro Shortcut "$SMPROGRAMS"

  WriteRegStr HKCU "${LISTING}" DisplayName "Horses"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}\horses.ico"
  WriteRegStr HKCU "${LISTING}" InstallLocation "${FOLDER}"
  WriteRegStr HKCU "${LISTING}" UninstallString '"${FOLDER}\uninstall.exe"'
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Function Start
  Exec '"${PROGRAM}\pythonw.exe" ${START}'
FunctionEnd

Function AddToDesktop
  !insertmacro Shortcut "$DESKTOP"
FunctionEnd

Function un.onInit
  StrCpy $Data "$LOCALAPPDATA\horses"
FunctionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$SMPROGRAMS\Horses.lnk"
  Delete "$DESKTOP\Horses.lnk"
  Delete "${COMMANDS}\horses.cmd"
  Delete "${FOLDER}\uninstall.exe"
  RMDir "${FOLDER}"
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
