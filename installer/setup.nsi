; The installer and the uninstaller. pack.py defines the names that are not defined here.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
AllowSkipFiles off
ShowInstDetails nevershow
ShowUninstDetails nevershow
!if ${COMPRESS}
  SetCompressor /SOLID lzma
  SetCompressorDictSize 64
!else
  SetCompress off
!endif

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define NAME "Bin Studio"
!define APP "$INSTDIR\binstudio-app.exe"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
; An upgrade finds the earlier version by these two, so they must never change.
!define UNINSTALLER "Uninstall ${NAME}.exe"
!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${NAME}"
!define /math LONGEST_FOLDER 258 - ${LONGEST_NAME}

Name "${NAME}"
OutFile "${SETUP}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${KEY}" InstallLocation
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${WORK}/icon.ico"
!define MUI_UNICON "${WORK}/icon.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}/side.bmp"

!define MUI_WELCOMEPAGE_TITLE "Install ${NAME} ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "${NAME} groups numbers, dates and categories into bins, and gives \
  new data the very same bins.$\n$\nIt is installed for you alone, and needs no administrator and \
  no internet.$\n$\nIf you have another version, this one replaces it. Your flows and settings \
  are kept."
!insertmacro MUI_PAGE_WELCOME

!define MUI_DIRECTORYPAGE_TEXT_TOP "This folder suits most people. If you choose another, a \
  folder named ${NAME} is made inside it."
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE PrepareFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES

!define MUI_FINISHPAGE_TITLE "${NAME} is ready"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu."
!define MUI_FINISHPAGE_RUN "${APP}"
!define MUI_FINISHPAGE_RUN_TEXT "&Open ${NAME} now"
!insertmacro MUI_PAGE_FINISH

!define MUI_UNCONFIRMPAGE_TEXT_TOP "${NAME} will be removed. Your flows, data files and settings \
  are kept."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; The status line shows only these, and not each file's name.
!macro Say text
  SetDetailsPrint both
  DetailPrint "${text}"
  SetDetailsPrint none
!macroend

!macro Refuse message
  MessageBox MB_ICONEXCLAMATION "${message}" /SD IDOK
  Abort
!macroend

; Windows lets nobody write to a DLL that a program has loaded.
!macro WaitUntilClosed folder
  ${DoWhile} ${FileExists} "${folder}\${RUNTIME}\${PYTHON_DLL}"
    ClearErrors
    FileOpen $0 "${folder}\${RUNTIME}\${PYTHON_DLL}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} is running. Save your \
      work, close all its windows, then choose Retry." /SD IDCANCEL IDCANCEL`
      !insertmacro Say "${NAME} is still running. Nothing was changed."
      Abort
    ${EndIf}
  ${Loop}
!macroend

!macro ChangePath action
  nsExec::Exec '"$INSTDIR\${RUNTIME}\python.exe" -IB "$INSTDIR\${RUNTIME}\user_path.py" \
    ${action} "$INSTDIR"'
  Pop $0
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=500
!macroend

Function .onInit
  ; Qt needs version 1809. On Arm, only Windows 11 runs x64 programs.
  ${If} ${AtLeastBuild} 22000
  ${ElseIf} ${IsNativeAMD64}
  ${AndIf} ${AtLeastBuild} 17763
  ${Else}
    !insertmacro Refuse "${NAME} needs Windows 11, or 64-bit Windows 10 from version 1809 on."
  ${EndIf}
FunctionEnd

Function PrepareFolder
  ; In a folder of its own, no file of ours can replace one of the user's.
  StrLen $0 "\${NAME}"
  StrCpy $0 $INSTDIR "" -$0
  ${If} $0 != "\${NAME}"
    StrCpy $INSTDIR "$INSTDIR\${NAME}"
  ${EndIf}
  StrLen $0 $INSTDIR
  ${If} $0 > ${LONGEST_FOLDER}
    !insertmacro Refuse "That folder's path is too long for Windows. Choose a shorter one."
  ${EndIf}
  ClearErrors
  CreateDirectory $INSTDIR
  GetTempFileName $0 $INSTDIR
  ${If} ${Errors}
    !insertmacro Refuse "You cannot write to $INSTDIR. Choose a folder of your own."
  ${EndIf}
  Delete $0
  RMDir $INSTDIR
FunctionEnd

; Its own uninstaller knows which files it has, so none is left stale.
Function RemoveEarlierVersion
  ReadRegStr $1 HKCU "${KEY}" InstallLocation
  ${If} $1 != ""
  ${AndIf} ${FileExists} "$1\${UNINSTALLER}"
    !insertmacro WaitUntilClosed $1
    !insertmacro Say "Removing the earlier version"
    ClearErrors
    ; With _?= it runs in place, so that we can wait for it, but it cannot delete itself.
    ExecWait '"$1\${UNINSTALLER}" /S _?=$1' $0
    ${If} ${Errors}
    ${OrIf} $0 != 0
      !insertmacro Refuse "The earlier version in $1 could not be removed. Delete \
        ${UNINSTALLER} and the ${RUNTIME} folder there, then try again."
    ${EndIf}
    Delete "$1\${UNINSTALLER}"
    RMDir $1
  ${EndIf}
FunctionEnd

Section
  !insertmacro Say "Getting ready"
  Call PrepareFolder  ; A silent install shows no page.
  Call RemoveEarlierVersion
  SetOutPath $INSTDIR

  ; These come first, so that an install that is cut short can be removed.
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  WriteRegStr HKCU "${KEY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${KEY}" DisplayIcon "${APP}"
  WriteRegStr HKCU "${KEY}" Publisher "${NAME}"
  WriteRegStr HKCU "${KEY}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${KEY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${KEY}" NoModify 1
  WriteRegDWORD HKCU "${KEY}" NoRepair 1

  !insertmacro Say "Copying files"
  File /r "${PAYLOAD}/*"
  !insertmacro ChangePath add
  SetOutPath $PROFILE  ; The folder that the app starts in.
  CreateShortcut "${SHORTCUT}" "${APP}" "" "${APP}" 0 SW_SHOWNORMAL "" "Group data into bins"
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed $INSTDIR
  !insertmacro Say "Removing files"
  !insertmacro ChangePath remove
  Delete "${SHORTCUT}"
  ; Each file by name, and each folder only if that leaves it empty.
  !include "${WORK}/removals.nsh"
  Delete "$INSTDIR\${UNINSTALLER}"
  RMDir $INSTDIR
  DeleteRegKey HKCU "${KEY}"
  SetDetailsPrint both
SectionEnd
