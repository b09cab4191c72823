#include "server/actions.h"

#include "server/protocol.h"
#include "server/transport.h"

bool takes_action_literals(const Session *session)
{
    return json_is_object(json_at(session->capabilities, "textDocument.codeAction.codeActionLiteralSupport"));
}

// A command names the document's version, since it may be run after an edit.
static json_t *commands_for(const Session *session, const char *uri, json_t *actions)
{
    json_t *commands = json_array();
    const Document *document = documents_find(&session->documents, uri);
    if (!document || !json_is_true(json_at(session->capabilities, "workspace.applyEdit")))
        return commands;
    size_t index;
    json_t *action;
    json_array_foreach (actions, index, action)
        json_array_append_new(commands,
                              json_pack("{sO ss s[{ss sO* sO}]}", "title", json_at(action, "title"),
                                        "command", APPLY_COMMAND, "arguments", "uri", uri, "version",
                                        document->version, "edit", json_at(action, "edit")));
    return commands;
}

static bool wants_quick_fixes(json_t *request)
{
    json_t *only = json_at(request, "params.context.only");
    size_t index;
    json_t *kind;
    json_array_foreach (only, index, kind)
        if (json_is_string(kind) && text_equal(json_string_value(kind), "quickfix"))
            return true;
    return !json_array_size(only);
}

// The cursor may be anywhere on a finding's line.
void answer_code_action(const Session *session, json_t *request)
{
    TextRange asked;
    if (!range_from_json(json_at(request, "params.range"), &asked)) {
        send_error(json_at(request, "id"), RPC_INVALID_PARAMS, "the request has no range");
        return;
    }
    json_t *entries = documents_entries(&session->documents, uri_in(request));
    json_t *actions = json_array();
    size_t index;
    json_t *entry;
    json_array_foreach (entries, index, entry) {
        TextRange range;
        if (wants_quick_fixes(request) && range_from_json(json_at(entry, "diagnostic.range"), &range) &&
            ranges_share_a_line(range, asked))
            json_array_extend(actions, json_at(entry, "actions"));
    }
    json_decref(entries);
    if (!takes_action_literals(session)) {
        json_t *commands = commands_for(session, uri_in(request), actions);
        json_decref(actions);
        actions = commands;
    }
    send_result(json_at(request, "id"), actions);
}

void on_execute_command(Session *session, json_t *request)
{
    json_t *id = json_at(request, "id");
    const char *command;
    const char *uri;
    json_t *version = NULL;
    json_t *edit;
    if (json_unpack(json_at(request, "params"), "{ss s[{ss s?o so}]}", "command", &command, "arguments",
                    "uri", &uri, "version", &version, "edit", &edit) != 0 ||
        !text_equal(command, APPLY_COMMAND)) {
        send_error(id, RPC_INVALID_PARAMS, "the server did not offer this command");
        return;
    }
    const Document *document = documents_find(&session->documents, uri);
    if (!document || json_integer_value(document->version) != json_integer_value(version)) {
        send_error(id, RPC_CONTENT_MODIFIED, "the document has changed");
        return;
    }
    send_request("workspace/applyEdit", json_pack("{sO}", "edit", edit));
    send_result(id, NULL);
}
