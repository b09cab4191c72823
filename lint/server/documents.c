#include "server/documents.h"

#include "server/protocol.h"
#include "server/transport.h"

Document *documents_find(const Documents *documents, const char *uri)
{
    Document *document = documents->first;
    while (document && !text_equal(document->uri, uri))
        document = document->next;
    return document;
}

Document *documents_add(Documents *documents, const char *uri)
{
    Arena arena = {0};
    const char *path = path_of_uri(&arena, uri);
    if (!path) {
        arena_free(&arena);
        return NULL;
    }
    Document *document =
        arena_new(&arena, Document, .next = documents->first, .uri = text_copy(&arena, uri), .path = path);
    document->arena = arena;
    documents->first = document;
    return document;
}

static void unlink_document(Documents *documents, const Document *document)
{
    Document **link = &documents->first;
    while (*link != document)
        link = &(*link)->next;
    *link = document->next;
}

static void free_document(Document *document)
{
    json_decref(document->text);
    json_decref(document->version);
    json_decref(document->result);
    Arena arena = document->arena;
    arena_free(&arena);
}

static bool mentions(const Document *document, const char *path)
{
    Arena arena = {0};
    bool found = json_object_get(json_at(document->result, "mentions"), uri_of_path(&arena, path));
    arena_free(&arena);
    return found;
}

// Other buffers that include this one wait for a save, unless their results point into it.
static void note_change(Documents *documents, const char *path)
{
    documents->revision++;
    for (Document *document = documents->first; document; document = document->next)
        document->is_due |= mentions(document, path);
}

void documents_set_text(Documents *documents, Document *document, json_t *text, json_t *version)
{
    json_decref(document->text);
    json_decref(document->version);
    document->text = json_incref(text);
    document->version = json_is_integer(version) ? json_incref(version) : NULL;
    document->is_due = true;
    unlink_document(documents, document);
    document->next = documents->first;
    documents->first = document;
    note_change(documents, document->path);
}

void documents_close(Documents *documents, Document *document)
{
    documents_set_result(documents, document, NULL);
    unlink_document(documents, document);
    note_change(documents, document->path);
    free_document(document);
}

void documents_free(Documents *documents)
{
    while (documents->first) {
        Document *document = documents->first;
        documents->first = document->next;
        free_document(document);
    }
    json_decref(documents->unpublished);
}

void documents_make_all_due(Documents *documents)
{
    documents->revision++;
    for (Document *document = documents->first; document; document = document->next)
        document->is_due = true;
}

Document *documents_next_due(const Documents *documents)
{
    Document *document = documents->first;
    while (document && !document->is_due)
        document = document->next;
    return document;
}

static void mark_unpublished(Documents *documents, json_t *result)
{
    size_t index;
    json_t *entry;
    json_array_foreach (json_at(result, "entries"), index, entry)
        json_object_set_new(documents->unpublished, json_string_value(json_at(entry, "uri")), json_true());
}

void documents_set_result(Documents *documents, Document *document, json_t *result)
{
    json_object_set_new(documents->unpublished, document->uri, json_true());
    mark_unpublished(documents, document->result);
    mark_unpublished(documents, result);
    json_decref(document->result);
    document->result = result;
    document->is_due = false;
}

bool documents_are_settled(const Documents *documents, const char *uri)
{
    const Document *open = documents_find(documents, uri);
    for (const Document *document = documents->first; open && document; document = document->next)
        if (document->is_due && (document == open || mentions(document, open->path)))
            return false;
    return true;
}

static bool has_diagnostic(json_t *entries, json_t *diagnostic)
{
    size_t index;
    json_t *entry;
    json_array_foreach (entries, index, entry) {
        json_t *known = json_at(entry, "diagnostic");
        if (json_equal(json_at(known, "range"), json_at(diagnostic, "range")) &&
            json_equal(json_at(known, "code"), json_at(diagnostic, "code")) &&
            json_equal(json_at(known, "message"), json_at(diagnostic, "message")))
            return true;
    }
    return false;
}

json_t *documents_entries(const Documents *documents, const char *uri)
{
    json_t *entries = json_array();
    for (const Document *document = documents->first; document; document = document->next) {
        size_t index;
        json_t *entry;
        json_array_foreach (json_at(document->result, "entries"), index, entry)
            if (text_equal(json_string_value(json_at(entry, "uri")), uri) &&
                !has_diagnostic(entries, json_at(entry, "diagnostic")))
                json_array_append(entries, entry);
    }
    return entries;
}

static void publish(const Documents *documents, const char *uri)
{
    json_t *entries = documents_entries(documents, uri);
    json_t *diagnostics = json_array();
    size_t index;
    json_t *entry;
    json_array_foreach (entries, index, entry)
        json_array_append(diagnostics, json_at(entry, "diagnostic"));
    json_decref(entries);
    const Document *open = documents_find(documents, uri);
    send_notification("textDocument/publishDiagnostics",
                      json_pack("{ss sO* so}", "uri", uri, "version", open ? open->version : NULL,
                                "diagnostics", diagnostics));
    json_t *coverage = open ? json_at(open->result, "coverage") : NULL;
    if (coverage)
        send_notification("cudalint/coverage", json_incref(coverage));
}

void documents_publish(Documents *documents)
{
    const char *uri;
    json_t *value;
    void *next;
    json_object_foreach_safe (documents->unpublished, next, uri, value) {
        if (documents_are_settled(documents, uri)) {
            publish(documents, uri);
            json_object_del(documents->unpublished, uri);
        }
    }
}
