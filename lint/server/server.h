// The language server. The process that speaks to the editor holds only the open buffers and their
// latest results. Each buffer is linted in a child process, so nothing in a buffer can bring it down.
#pragma once

#include "driver/settings.h"

// Speaks LSP on standard input and output until the editor leaves. Returns the exit code.
int serve(const Settings *settings);
