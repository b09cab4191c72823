// A scratch folder in which a test writes files and runs cudalint as a user would.
#pragma once

#include "support/files.h"

#include <check.h>

// The build writes suite_list.h: a line SUITE(NAME) for each file in tests/suites.
#define SUITE(name) Suite *name##_suite(void);
#include "suite_list.h"
#undef SUITE

typedef struct {
    Arena arena;
    const char *directory;
} Workspace;

typedef struct {
    int status;
    const char *out;
    const char *err;
} Outcome;

void workspace_open(Workspace *workspace);
void workspace_close(Workspace *workspace);

// Creates the folders on the way.
void workspace_write(Workspace *workspace, const char *name, const char *text);
void workspace_write_bytes(Workspace *workspace, const char *name, const void *data, size_t size);
const char *workspace_read(Workspace *workspace, const char *name);

// Runs a shell command in the folder, with the cudalint under test first on PATH.
Outcome workspace_run(Workspace *workspace, const char *format, ...) PRINTF_LIKE(2, 3);

#define assert_contains(text, part) ck_assert_msg(strstr(text, part), "no '%s' in:\n%.3000s", part, text)
#define assert_lacks(text, part) ck_assert_msg(!strstr(text, part), "'%s' in:\n%.3000s", part, text)
