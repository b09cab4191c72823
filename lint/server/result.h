// From a report to a document's result (see documents.h): diagnostics, and the actions on each.
#pragma once

#include "report/finding.h"
#include "server/documents.h"

typedef struct {
    const Documents *documents;
    const Document *linted;
    bool shows_related_locations; // if the editor does not, a message repeats its notes
    bool shows_coverage;
} Audience;

json_t *result_of_report(const Audience *audience, const Report *report);

// A result that says why the document was not analysed.
json_t *result_of_failure(const Audience *audience, const char *cause);
