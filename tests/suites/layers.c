// Includes point one way, in the order of the folders in docs/architecture.md.
#include "harness/workspace.h"

// The folder of each row of the table, without "lint/".
static Strings documented_order(Workspace *w)
{
    Outcome rows = workspace_run(w, "sed -nE 's,^\\| `(lint/([a-z]+)|(rules))` \\|.*,\\2\\3,p' '%s'",
                                 PROJECT_DIRECTORY "/docs/architecture.md");
    return text_split(&w->arena, rows.out, '\n');
}

static size_t rank_of(const Strings *order, const char *folder)
{
    for (size_t i = 0; i < order->count; i++)
        if (text_equal(order->items[i], folder))
            return i;
    ck_abort_msg("docs/architecture.md does not list the folder '%s'", folder);
    return 0;
}

START_TEST(a_file_includes_only_from_its_own_and_earlier_folders)
{
    Workspace w;
    workspace_open(&w);
    Strings order = documented_order(&w);
    // "FOLDER INCLUDED_FOLDER PATH" for each include.
    Outcome found = workspace_run(
        &w,
        "cd '%s' && grep -rE --include='*.[ch]' --exclude-dir=builtin '^#include \"[a-z]+/' lint rules | "
        "sed -E 's,^((lint/)?([a-z]+)/[^:]*):#include \"([a-z]+)/.*,\\3 \\4 \\1,'",
        PROJECT_DIRECTORY);
    Strings includes = text_split(&w.arena, found.out, '\n');
    ck_assert_uint_gt(includes.count, order.count);
    vec_each (include, &includes) {
        Strings words = text_split(&w.arena, *include, ' ');
        ck_assert_msg(rank_of(&order, words.items[1]) <= rank_of(&order, words.items[0]),
                      "%s must not include from %s/", words.items[2], words.items[1]);
    }
    workspace_close(&w);
}
END_TEST

START_TEST(libclang_stays_in_the_frontend)
{
    Workspace w;
    workspace_open(&w);
    Outcome users = workspace_run(
        &w, "cd '%s' && grep -rlE 'clang-c/|clang_[a-z]+[A-Z]' lint rules | cut -d/ -f1,2 | sort -u",
        PROJECT_DIRECTORY);
    ck_assert_str_eq(users.out, "lint/frontend\n");
    workspace_close(&w);
}
END_TEST

Suite *layers_suite(void)
{
    Suite *suite = suite_create("layers");
    TCase *tests = tcase_create("all");
    tcase_add_test(tests, a_file_includes_only_from_its_own_and_earlier_folders);
    tcase_add_test(tests, libclang_stays_in_the_frontend);
    suite_add_tcase(suite, tests);
    return suite;
}
