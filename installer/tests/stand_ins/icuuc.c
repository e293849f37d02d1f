/* Windows has this library and Wine 8 does not. Qt imports it for uncommon encodings, which we
   never ask of Qt. It need only load: Wine ends the program if a missing function is called. */

__declspec(dllexport) int ucnv_countAvailable(void) { return 0; }
