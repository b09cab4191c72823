// cudalint-tests SUITE [CASE] runs one suite, or one of its test cases.
#include "harness/workspace.h"

#include <stdio.h>

int main(int count, char **arguments)
{
    static const struct {
        const char *name;
        Suite *(*make)(void);
    } suites[] = {
#define SUITE(name) {#name, name##_suite},
#include "suite_list.h"
#undef SUITE
    };
    for (size_t i = 0; count > 1 && i < COUNT_OF(suites); i++) {
        if (!text_equal(suites[i].name, arguments[1]))
            continue;
        setenv("CK_DEFAULT_TIMEOUT", "300", false);
        SRunner *runner = srunner_create(suites[i].make());
        srunner_run(runner, NULL, count > 2 ? arguments[2] : NULL, CK_ENV);
        bool passed = srunner_ntests_run(runner) && !srunner_ntests_failed(runner);
        srunner_free(runner);
        return !passed;
    }
    fputs("usage: cudalint-tests SUITE [CASE]\n", stderr);
    return 2;
}
