// The event loop, which decides when to lint. There is no delay to wait out: all messages that have
// arrived are handled first, and then the document that was edited last is linted.
#include "server/server.h"

#include "server/job.h"
#include "server/protocol.h"
#include "server/session.h"
#include "server/transport.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    const Settings *settings;
    Session session;
    Inbox inbox;
    Job current;
    Document *linted; // by the current job

    // One outdated job may run to its end. It may be precompiling headers, which takes longer than
    // the pause between two keys, and which every later job would otherwise start again.
    Job outdated;
} Server;

static Audience audience_of(const Server *server)
{
    json_t *related =
        json_at(server->session.capabilities, "textDocument.publishDiagnostics.relatedInformation");
    json_t *coverage = json_at(server->session.capabilities, "experimental.cudalintCoverage");
    return (Audience){&server->session.documents, server->linted, json_is_true(related),
                      json_is_true(coverage)};
}

static void retire_if_outdated(Server *server)
{
    if (!server->current.process || server->current.revision == server->session.documents.revision)
        return;
    if (server->outdated.process)
        job_abandon(&server->current);
    else
        server->outdated = server->current;
    server->current = (Job){0};
}

static void start_next_job(Server *server)
{
    Documents *documents = &server->session.documents;
    while (!server->current.process && (server->linted = documents_next_due(documents))) {
        Audience audience = audience_of(server);
        if (!job_start(&server->current, server->settings, &audience))
            documents_set_result(documents, server->linted, result_of_failure(&audience, strerror(errno)));
    }
}

// Returns false once the editor has left.
static bool read_messages(Server *server)
{
    bool is_open = inbox_fill(&server->inbox, STDIN_FILENO);
    for (json_t *message; !server->session.has_exited && (message = inbox_take(&server->inbox));) {
        session_handle(&server->session, message);
        json_decref(message);
    }
    retire_if_outdated(server);
    return is_open && !server->session.has_exited;
}

static bool has_input(void)
{
    return poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, 0) > 0;
}

static struct pollfd watch(const Job *job)
{
    return (struct pollfd){job->process ? job->descriptor : -1, POLLIN};
}

static bool step(Server *server)
{
    if (server->session.phase == PHASE_SERVING) {
        if (!has_input())
            start_next_job(server);
        session_catch_up(&server->session);
    }
    struct pollfd ready[] = {{STDIN_FILENO, POLLIN}, watch(&server->current), watch(&server->outdated)};
    if (poll(ready, COUNT_OF(ready), -1) < 0)
        return errno == EINTR;
    if (ready[0].revents)
        return read_messages(server);
    if (ready[1].revents && !job_receive(&server->current)) {
        Audience audience = audience_of(server);
        documents_set_result(&server->session.documents, server->linted,
                             job_finish(&server->current, &audience));
    }
    if (ready[2].revents && !job_receive(&server->outdated))
        job_abandon(&server->outdated);
    return true;
}

int serve(const Settings *settings)
{
    if (isatty(STDIN_FILENO))
        fputs("cudalint: the server speaks LSP and is meant to be started by an editor; Ctrl-D ends it\n",
              stderr);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); // an editor that ignores it would pass that on, and hide how a child ended
    Server server = {settings, session_new()};
    while (step(&server))
        continue;
    job_abandon(&server.current);
    job_abandon(&server.outdated);
    bool was_shut_down = server.session.phase == PHASE_SHUT_DOWN;
    session_free(&server.session);
    arena_free(&server.inbox.arena);
    return was_shut_down ? EXIT_SUCCESS : EXIT_FAILURE;
}
