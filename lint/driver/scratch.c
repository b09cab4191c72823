#include "driver/scratch.h"

#include "support/files.h"
#include "support/process.h"

#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum {
    OPEN_DIRECTORIES = 8,
};

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    (void)status, (void)kind, (void)position;
    return remove(path);
}

static _Noreturn void remove_when_closed(const char *directory, const int ends[2])
{
    setsid(); // out of reach of the signals that a terminal sends to the run
    signal(SIGTERM, SIG_IGN);
    close(ends[1]);
    char unused;
    while (read(ends[0], &unused, 1) < 0 && errno == EINTR)
        continue;
    _exit(nftw(directory, remove_entry, OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS) != 0);
}

Scratch scratch_open(Arena *arena)
{
    const char *parent = getenv("TMPDIR");
    char *directory = text_format(arena, "%s/cudalint-XXXXXX", parent && *parent ? parent : "/tmp");
    int ends[2];
    if (!mkdtemp(directory))
        return (Scratch){0};
    pid_t remover = pipe(ends) == 0 ? fork() : -1;
    if (remover < 0) {
        rmdir(directory);
        return (Scratch){0};
    }
    if (!remover)
        remove_when_closed(directory, ends);
    close(ends[0]);
    return (Scratch){path_resolve(arena, directory), remover, ends[1]};
}

void scratch_close(Scratch *scratch)
{
    if (scratch->directory) {
        close(scratch->pipe_end);
        process_wait(scratch->remover);
    }
    *scratch = (Scratch){0};
}
