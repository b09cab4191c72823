#include "server/job.h"

#include "driver/repair.h"
#include "support/files.h"
#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static void set_unsaved(Sources *sources, const Document *document)
{
    sources_set_unsaved(sources, document->path, json_string_value(document->text),
                        json_string_length(document->text));
}

static json_t *lint(Arena *arena, const Settings *given, const Audience *audience)
{
    const Document *linted = audience->linted;
    Sources sources = {.arena = arena};
    set_unsaved(&sources, linted);
    for (const Document *other = audience->documents->first; other; other = other->next)
        if (!text_equal(other->path, linted->path))
            set_unsaved(&sources, other);
    Settings settings = *given;
    settings.overrides.reviews_fixes = true;
    settings.paths = (Strings){0};
    vec_push(arena, &settings.paths, linted->path);
    Report report = {0};
    const char *error = run_lint(arena, &settings, &sources, &report);
    if (!error)
        error = review_offered_fixes(arena, &settings, &sources, &report);
    return error ? result_of_failure(audience, error) : result_of_report(audience, &report);
}

static _Noreturn void run_child(const Settings *settings, const Audience *audience, int descriptor)
{
    setpgid(0, 0);
    signal(SIGPIPE, SIG_DFL);
    // The editor's streams are the server's alone.
    close(STDIN_FILENO);
    open("/dev/null", O_RDONLY);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    Arena arena = {0};
    const char *text = json_dumps(lint(&arena, settings, audience), JSON_COMPACT);
    _exit(text && file_write_all(descriptor, text, strlen(text)) ? EXIT_SUCCESS : EXIT_FAILURE);
}

bool job_start(Job *job, const Settings *settings, const Audience *audience)
{
    int channel;
    pid_t process = process_fork(&channel);
    if (!process)
        run_child(settings, audience, channel);
    if (process < 0)
        return false;
    // In both processes, so that the group exists whichever runs first.
    setpgid(process, process);
    *job = (Job){process, channel, audience->documents->revision};
    return true;
}

bool job_receive(Job *job)
{
    char chunk[1 << 16];
    ssize_t size = read(job->descriptor, chunk, sizeof chunk);
    if (size > 0)
        buffer_append(&job->arena, &job->output, chunk, (size_t)size);
    return size > 0 || (size < 0 && errno == EINTR);
}

// Returns the child's status, which is its own if it had already begun to exit.
static int end_processes(const Job *job)
{
    kill(-job->process, SIGKILL);
    return process_wait(job->process);
}

static void release(Job *job)
{
    close(job->descriptor);
    arena_free(&job->arena);
    *job = (Job){0};
}

json_t *job_finish(Job *job, const Audience *audience)
{
    int status = end_processes(job);
    json_t *result = json_loads(buffer_text(&job->output), 0, NULL);
    if (!result)
        result = result_of_failure(
            audience, text_format(&job->arena, "the analysis %s", process_ending(&job->arena, status)));
    release(job);
    return result;
}

void job_abandon(Job *job)
{
    if (!job->process)
        return;
    end_processes(job);
    release(job);
}
