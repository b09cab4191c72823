// Quick fixes and suppressions, in the form that the editor can take: as code actions that hold their
// edit, or else as commands, on which the server asks the editor to make the edit.
#pragma once

#include "server/session.h"

#define APPLY_COMMAND "cudalint.applyEdit"

bool takes_action_literals(const Session *session);

// The document's result must be up to date.
void answer_code_action(const Session *session, json_t *request);

void on_execute_command(Session *session, json_t *request);
