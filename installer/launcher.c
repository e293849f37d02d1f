/* Runs `python -m binstudio.cli` in this very process, so that the taskbar and Task Manager show
   Bin Studio and not Python. WINDOWED makes the program that has no console. */

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#define LONGEST_PATH 32768
#define OPTIONS 4

static int fail(const wchar_t *advice) {
#ifdef WINDOWED
    MessageBoxW(NULL, advice, L"Bin Studio could not start", MB_ICONERROR);
#else
    fwprintf(stderr, L"%ls\n", advice);
#endif
    return 1;
}

int wmain(int count, wchar_t **given) {
    /* Other programs set these for a Qt of their own. */
    SetEnvironmentVariableW(L"QT_API", NULL);
    SetEnvironmentVariableW(L"QT_PLUGIN_PATH", NULL);
    SetEnvironmentVariableW(L"QT_QPA_PLATFORM_PLUGIN_PATH", NULL);

    static wchar_t path[LONGEST_PATH + MAX_PATH];
    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    wcscpy(wcsrchr(path, L'\\') + 1, RUNTIME);
    AddDllDirectory(path);
    wcscat(path, L"\\" PYTHON_DLL);
    HMODULE python = LoadLibraryExW(path, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (!python)
        return fail(L"Some of Bin Studio's files are missing or blocked. Install it again.");

    /* -B: the uninstaller would not know of bytecode written later. */
    wchar_t *start[] = {given[0], L"-IB", L"-m", L"binstudio.cli"};
    wchar_t **arguments = calloc(OPTIONS + count, sizeof *arguments);
    memcpy(arguments, start, sizeof start);
    memcpy(arguments + OPTIONS, given + 1, (count - 1) * sizeof *given);
    int (*run)(int, wchar_t **) = (void *)GetProcAddress(python, "Py_Main");
    int status = run(OPTIONS + count - 1, arguments);
#ifdef WINDOWED
    if (status)
        fail(L"To see why, type binstudio in a Command Prompt. Installing again may mend it.");
#endif
    return status;
}
