// Files as people save them give the same findings on the same lines, and keep their form under --fix.
#include "harness/faulty.h"
#include "source/source.h"

static Workspace workspace;

static void set_up(void)
{
    workspace_open(&workspace);
}

static void tear_down(void)
{
    workspace_close(&workspace);
}

#define COMMENT_BEFORE_LAUNCH(bytes) "LC_ALL=C sed '4s|$| // " bytes "|'"

// Filters that turn the plain file into the saved one.
static const char *const FORMS[] = {
    "cat",
    "sed 's/$/\\r/'",
    "tr '\\n' '\\r'",
    "{ printf '\\357\\273\\277'; cat; }",
    "sed 's/$/\\r/' | iconv -t UTF-16",
    "iconv -t UTF-16BE",
    "iconv -t UTF-32",
    "sed 's/    /\\t/'",
    "head -c -1",
    "{ cat; printf '\\032'; }",
    "sed 's/<<</ << </; s/>>>/ >> > /'",
    "sed 's/<<</< < </; s/>>>/> > >/'",
    COMMENT_BEFORE_LAUNCH("caf\\xE9 cr\\xE8me"),
    COMMENT_BEFORE_LAUNCH("\\x90\\xAB\\x94\\x5C"), // Shift-JIS, ending in the byte of a backslash
    COMMENT_BEFORE_LAUNCH("\\xB1\\x95\\x5C"),      // the same after a half-width kana
    COMMENT_BEFORE_LAUNCH("\\xBC\\xC6\\xD5\\x5C"), // GBK
};

static void save_in_form(const char *plain, const char *name, const char *form)
{
    ck_assert_int_eq(workspace_run(&workspace, "cat %s | %s > '%s'", plain, form, name).status, 0);
}

START_TEST(every_form_draws_the_finding_on_its_line)
{
    workspace_write(&workspace, "plain", FAULTY_FUNCTION(""));
    workspace_write(&workspace, "mes données/main.cu", "#include \"é h.cuh\"\nint main() { measure(); }\n");
    save_in_form("plain", "mes données/é h.cuh", FORMS[_i]);
    save_in_form("plain", "alone.cu", FORMS[_i]);
    Outcome outcome = workspace_run(&workspace, LINT " --strict alone.cu 'mes données/main.cu'");
    ck_assert_msg(outcome.status == 1, "%s", outcome.err);
    assert_contains(outcome.out, "alone.cu:6:");
    assert_contains(outcome.out, "mes données/é h.cuh:6:");
}
END_TEST

START_TEST(a_fix_keeps_the_form)
{
    workspace_write(&workspace, "plain/a.cu", FAULTY_PROGRAM);
    save_in_form("plain/a.cu", "a.cu", FORMS[_i]);
    ck_assert_int_eq(workspace_run(&workspace, LINT " --fix a.cu plain/a.cu").status, 0);
    assert_contains(workspace_read(&workspace, "plain/a.cu"), "Synchronize");
    save_in_form("plain/a.cu", "expected", FORMS[_i]);
    ck_assert_int_eq(workspace_run(&workspace, "cmp expected a.cu").status, 0);
}
END_TEST

static const struct {
    const char *written;
    const char *mended; // NULL: unchanged
} SPELLINGS[] = {
    {"k << <f(a >> >b), 1 >> > (x);", "k <<< f(a >> >b), 1 >>>  (x);"},
    {"vector<vector<set<int>> >(3);"},
    {"friend void operator<< <T>(A<B<C<int>> >());"},
    {"puts(\"k << <1, 1 >> >()\"); // k << <1, 1 >> >()"},
    {"#define A /* \xC3\xA9*/ \"\xE8\xA1\xA8\\n\" \\\n"},
    {"puts(\"\xE9\\\" \xE9 \");"},
    {"puts(\"\x95\x5C\");", "puts(\"\x95_\");"},
};

START_TEST(only_what_clang_would_misread_is_mended)
{
    const char *written = SPELLINGS[_i].written;
    const Source *source =
        sources_set_unsaved(&(Sources){&workspace.arena}, "/a.cu", written, strlen(written));
    ck_assert_str_eq(source->text, SPELLINGS[_i].mended ? SPELLINGS[_i].mended : written);
    ck_assert_str_eq(source->written, written);
}
END_TEST

Suite *saved_files_suite(void)
{
    TCase *tests = tcase_create("saved_files");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, every_form_draws_the_finding_on_its_line, 0, COUNT_OF(FORMS));
    tcase_add_loop_test(tests, a_fix_keeps_the_form, 0, COUNT_OF(FORMS));
    tcase_add_loop_test(tests, only_what_clang_would_misread_is_mended, 0, COUNT_OF(SPELLINGS));
    Suite *suite = suite_create("saved_files");
    suite_add_tcase(suite, tests);
    return suite;
}
