#include "verify/outcome.h"

#include "support/files.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

int fail(const char *problem)
{
    fprintf(stderr, "cudalint-verify: error: %s\n", problem);
    return EXIT_ERROR;
}

int skip(const char *lack)
{
    fprintf(stderr, "cudalint-verify: nothing was measured: %s\n", lack);
    return EXIT_SKIPPED;
}

const char *cannot_write(Arena *arena, const char *path)
{
    return text_format(arena, "cannot write %s: %s", path, strerror(errno));
}

const char *check_output(Arena *arena, const char *path)
{
    if (access(path, F_OK) == 0 && !is_file(path))
        return text_format(arena, "cannot write %s: it is not a regular file", path);
    return access(path_directory(arena, path), W_OK) == 0 ? NULL : cannot_write(arena, path);
}
