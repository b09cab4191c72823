#include "server/session.h"

#include "server/actions.h"
#include "server/hover.h"
#include "server/protocol.h"
#include "server/transport.h"

enum {
    SYNC_WHOLE_TEXT = 1
};

Session session_new(void)
{
    return (Session){.documents.unpublished = json_object(), .waiting = json_array()};
}

void session_free(Session *session)
{
    documents_free(&session->documents);
    json_decref(session->capabilities);
    json_decref(session->waiting);
}

static void refuse_waiting(Session *session, const char *field, json_t *value, RpcError code,
                           const char *reason)
{
    for (size_t i = json_array_size(session->waiting); i-- > 0;) {
        json_t *request = json_array_get(session->waiting, i);
        if (!field || json_equal(json_at(request, field), value)) {
            send_error(json_at(request, "id"), code, reason);
            json_array_remove(session->waiting, i);
        }
    }
}

static void refuse_outdated(Session *session, json_t *message)
{
    static const char field[] = "params.textDocument.uri";
    refuse_waiting(session, field, json_at(message, field), RPC_CONTENT_MODIFIED, "the document has changed");
}

static void on_initialize(Session *session, json_t *message)
{
    session->phase = PHASE_SERVING;
    session->capabilities = json_incref(json_at(message, "params.capabilities"));
    json_t *sync = json_pack("{sb si s{}}", "openClose", true, "change", SYNC_WHOLE_TEXT, "save");
    json_t *actions =
        takes_action_literals(session) ? json_pack("{s[s]}", "codeActionKinds", "quickfix") : json_true();
    json_t *capabilities = json_pack("{ss so sb so s{s[s]}}", "positionEncoding", "utf-16",
                                     "textDocumentSync", sync, "hoverProvider", true, "codeActionProvider",
                                     actions, "executeCommandProvider", "commands", APPLY_COMMAND);
    send_result(json_at(message, "id"), json_pack("{so s{ss ss}}", "capabilities", capabilities, "serverInfo",
                                                  "name", "cudalint", "version", CUDALINT_VERSION));
}

static void on_initialized(Session *session, json_t *message)
{
    (void)message;
    if (!json_is_true(json_at(session->capabilities, "workspace.didChangeWatchedFiles.dynamicRegistration")))
        return;
    json_t *watchers = json_pack("[{ss} {ss}]", "globPattern", "**/.cudalint.{yaml,yml}", "globPattern",
                                 "**/compile_commands.json");
    send_request("client/registerCapability",
                 json_pack("{s[{ss ss s{so}}]}", "registrations", "id", "settings", "method",
                           "workspace/didChangeWatchedFiles", "registerOptions", "watchers", watchers));
}

static void on_shutdown(Session *session, json_t *message)
{
    session->phase = PHASE_SHUT_DOWN;
    refuse_waiting(session, NULL, NULL, RPC_CANCELLED, "the server is shutting down");
    send_result(json_at(message, "id"), NULL);
}

static void on_cancel(Session *session, json_t *message)
{
    refuse_waiting(session, "id", json_at(message, "params.id"), RPC_CANCELLED, "cancelled");
}

static void on_open(Session *session, json_t *message)
{
    json_t *text = json_at(message, "params.textDocument.text");
    if (!json_is_string(text))
        return;
    Document *document = documents_find(&session->documents, uri_in(message));
    if (!document)
        document = documents_add(&session->documents, uri_in(message));
    if (!document)
        return;
    refuse_outdated(session, message);
    documents_set_text(&session->documents, document, text, json_at(message, "params.textDocument.version"));
}

static void on_change(Session *session, json_t *message)
{
    json_t *changes = json_at(message, "params.contentChanges");
    json_t *change = json_array_get(changes, json_array_size(changes) - 1);
    Document *document = documents_find(&session->documents, uri_in(message));
    // The server asks for whole texts; a part must not be taken for one.
    if (!document || !json_is_string(json_at(change, "text")) || json_is_object(json_at(change, "range")))
        return;
    refuse_outdated(session, message);
    documents_set_text(&session->documents, document, json_at(change, "text"),
                       json_at(message, "params.textDocument.version"));
}

static void on_close(Session *session, json_t *message)
{
    Document *document = documents_find(&session->documents, uri_in(message));
    if (!document)
        return;
    refuse_outdated(session, message);
    documents_close(&session->documents, document);
}

static void on_disk_change(Session *session, json_t *message)
{
    (void)message;
    documents_make_all_due(&session->documents);
}

// Answers from the latest result, old or not: that is what the editor shows.
static void on_hover(Session *session, json_t *message)
{
    TextPoint point;
    if (!point_from_json(json_at(message, "params.position"), &point)) {
        send_error(json_at(message, "id"), RPC_INVALID_PARAMS, "the request has no position");
        return;
    }
    json_t *entries = documents_entries(&session->documents, uri_in(message));
    send_result(json_at(message, "id"), hover_at(entries, point));
    json_decref(entries);
}

static void on_code_action(Session *session, json_t *message)
{
    json_array_append(session->waiting, message);
}

void session_catch_up(Session *session)
{
    documents_publish(&session->documents);
    for (size_t i = json_array_size(session->waiting); i-- > 0;) {
        json_t *request = json_array_get(session->waiting, i);
        if (documents_are_settled(&session->documents, uri_in(request))) {
            answer_code_action(session, request);
            json_array_remove(session->waiting, i);
        }
    }
}

typedef struct {
    const char *name;
    void (*handle)(Session *session, json_t *message);
    bool is_request;
} Method;

static const Method *method_named(const char *name)
{
    static const Method methods[] = {
        {"initialize", on_initialize, .is_request = true},
        {"shutdown", on_shutdown, .is_request = true},
        {"textDocument/codeAction", on_code_action, .is_request = true},
        {"textDocument/hover", on_hover, .is_request = true},
        {"workspace/executeCommand", on_execute_command, .is_request = true},
        {"initialized", on_initialized},
        {"$/cancelRequest", on_cancel},
        {"textDocument/didOpen", on_open},
        {"textDocument/didChange", on_change},
        {"textDocument/didClose", on_close},
        {"textDocument/didSave", on_disk_change},
        {"workspace/didChangeWatchedFiles", on_disk_change},
    };
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (text_equal(methods[i].name, name))
            return &methods[i];
    return NULL;
}

static void handle_request(Session *session, json_t *message, const Method *method)
{
    json_t *id = json_at(message, "id");
    bool starts = method && method->handle == on_initialize;
    if (session->phase == PHASE_SHUT_DOWN)
        send_error(id, RPC_INVALID_REQUEST, "the server has shut down");
    else if (session->phase == PHASE_STARTING && !starts)
        send_error(id, RPC_NOT_INITIALIZED, "'initialize' must come first");
    else if (session->phase == PHASE_SERVING && starts)
        send_error(id, RPC_INVALID_REQUEST, "the server is already initialized");
    else if (!method || !method->is_request)
        send_error(id, RPC_METHOD_NOT_FOUND, "the server has no such method");
    else
        method->handle(session, message);
}

void session_handle(Session *session, json_t *message)
{
    const char *name = json_string_value(json_at(message, "method"));
    if (!name) {
        if (!json_at(message, "result") && !json_at(message, "error"))
            send_error(json_at(message, "id"), RPC_INVALID_REQUEST, "the message has no method");
        return;
    }
    const Method *method = method_named(name);
    if (text_equal(name, "exit"))
        session->has_exited = true;
    else if (json_at(message, "id"))
        handle_request(session, message, method);
    else if (method && !method->is_request && session->phase == PHASE_SERVING)
        method->handle(session, message);
}
