#include "harness/workspace.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static int run_shell(const char *command)
{
    pid_t process;
    int status = 0;
    ck_assert_int_eq(
        posix_spawnp(&process, "sh", NULL, NULL, (char *[]){"sh", "-c", (char *)command, NULL}, environ), 0);
    ck_assert_int_eq(waitpid(process, &status, 0), process);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void workspace_open(Workspace *workspace)
{
    *workspace = (Workspace){0};
    const char *temporary = getenv("TMPDIR");
    char *root = text_format(&workspace->arena, "%s/cudalint-test-XXXXXX", temporary ? temporary : "/tmp");
    ck_assert_ptr_nonnull(mkdtemp(root));
    workspace->directory = path_resolve(&workspace->arena, path_join(&workspace->arena, root, "project"));
    // A repository's root ends every search upwards, which keeps tests out of each other's files.
    ck_assert(
        make_directories(&workspace->arena, path_join(&workspace->arena, workspace->directory, ".git")));
}

void workspace_close(Workspace *workspace)
{
    run_shell(text_format(&workspace->arena, "rm -rf '%s'",
                          path_directory(&workspace->arena, workspace->directory)));
    arena_free(&workspace->arena);
}

void workspace_write_bytes(Workspace *workspace, const char *name, const void *data, size_t size)
{
    Arena *arena = &workspace->arena;
    const char *path = path_join(arena, workspace->directory, name);
    ck_assert(make_directories(arena, path_directory(arena, path)) && file_replace(arena, path, data, size));
}

void workspace_write(Workspace *workspace, const char *name, const char *text)
{
    workspace_write_bytes(workspace, name, text, strlen(text));
}

const char *workspace_read(Workspace *workspace, const char *name)
{
    Buffer contents = {0};
    ck_assert_msg(
        file_read(&workspace->arena, path_join(&workspace->arena, workspace->directory, name), &contents),
        "cannot read %s", name);
    return buffer_text(&contents);
}

Outcome workspace_run(Workspace *workspace, const char *format, ...)
{
    Arena *arena = &workspace->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *command = text_vformat(arena, format, arguments);
    va_end(arguments);
    int status =
        run_shell(text_format(arena, "cd '%s' && PATH='%s':$PATH && {\n%s\n} </dev/null >../out 2>../err",
                              workspace->directory, path_directory(arena, CUDALINT_BINARY), command));
    return (Outcome){status, workspace_read(workspace, "../out"), workspace_read(workspace, "../err")};
}
