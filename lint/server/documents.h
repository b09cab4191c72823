// The buffers that the editor has open, and what linting each of them last gave.
//
// A result is JSON, since it comes from another process and goes on to the editor:
//     {"entries": [{"uri", "diagnostic", "actions"}], "mentions": {URI: true}, "coverage"}
// An entry may lie in another file than the one linted, such as a header. "mentions" has each file
// that the entries point into, by the URI of its resolved path.
#pragma once

#include "support/text.h"

#include <jansson.h>

typedef struct Document {
    struct Document *next;
    Arena arena;     // holds the document itself and its names
    const char *uri; // as the editor spells it
    const char *path;
    json_t *text;
    json_t *version;
    json_t *result;
    bool is_due; // to be linted again
} Document;

typedef struct {
    Document *first;     // the one that was edited last
    size_t revision;     // counts the events that make a run under way out of date
    json_t *unpublished; // the URIs whose diagnostics the editor has yet to hear of, as keys
} Documents;

Document *documents_find(const Documents *documents, const char *uri);

// Returns NULL when the URI does not name a local file.
Document *documents_add(Documents *documents, const char *uri);
void documents_set_text(Documents *documents, Document *document, json_t *text, json_t *version);
void documents_close(Documents *documents, Document *document);
void documents_free(Documents *documents);

// For when a file on disk has changed, on which any result may depend.
void documents_make_all_due(Documents *documents);
Document *documents_next_due(const Documents *documents);

// Takes over `result`.
void documents_set_result(Documents *documents, Document *document, json_t *result);

// Whether no result that points into the file is out of date.
bool documents_are_settled(const Documents *documents, const char *uri);

// A new array of the entries that lie in the file, from all results, each once.
json_t *documents_entries(const Documents *documents, const char *uri);

// Sends the diagnostics of each file that has news and is settled.
void documents_publish(Documents *documents);
