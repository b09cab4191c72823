// Seeded damage to a configuration and a baseline: each is read, or refused with a message that
// names the file.
#include "control/baseline.h"
#include "control/config_file.h"
#include "harness/workspace.h"

static const char *const SAMPLES[] = {
    "select: [timer, sync]\nseverity:\n  timer: error\nexclude:\n  - '*.gen.cu'\n  - ../a/**\n"
    "per-path-ignores: {tests/: &rules [pitch], more/: *rules}\ndefines: {A: 1}\nwrappers:\n  clock: [now]\n",
    "{\"version\": 1, \"accepted\": [{\"path\": \"../a.cu\", \"rule\": \"pitch-units\", \"function\": \"f\",\n"
    "\"code\": \"copy(w);\", \"context\": \"0\"}]}\n",
};

START_TEST(damage_is_read_or_named)
{
    static const char bytes[] = "\n\t :-,[]{}*&!\"'/\\\xFF"; // and the NUL
    Workspace w;
    workspace_open(&w);
    const char *path = path_join(&w.arena, w.directory, "settings");
    unsigned short seed[3] = {7, 8, 9};
    size_t size = strlen(SAMPLES[_i]);
    int refusals = 0;
    for (int round = 0; round < 1000; round++) {
        char *text = text_copy(&w.arena, SAMPLES[_i]);
        for (int i = 0; i < round % 4; i++)
            text[(size_t)nrand48(seed) % size] = bytes[(size_t)nrand48(seed) % sizeof bytes];
        workspace_write_bytes(&w, "settings", text, size);
        const char *error =
            _i ? baseline_read(&w.arena, path, &(Baseline){0}) : config_read(&w.arena, path, &(Config){0});
        ck_assert_msg(!error || (round % 4 && strstr(error, path)), "round %d: %s", round, error);
        refusals += error != NULL;
    }
    ck_assert_int_gt(refusals, 0);
    workspace_close(&w);
}
END_TEST

Suite *damaged_settings_suite(void)
{
    Suite *suite = suite_create("damaged_settings");
    TCase *tests = tcase_create("all");
    tcase_add_loop_test(tests, damage_is_read_or_named, 0, COUNT_OF(SAMPLES));
    suite_add_tcase(suite, tests);
    return suite;
}
