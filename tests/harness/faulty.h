// The smallest program with a fault, for the tests of everything around the rules.
#pragma once

#include "harness/workspace.h"

#define LINT "cudalint --format concise --select timer-misses-work"
#define FAULT "[timer-misses-work]"

// Seven lines, with the finding on the sixth.
#define FAULTY_BODY(head)                                        \
    "#include <omp.h>\n"                                         \
    "__global__ void fill(int *out) { *out = 1; }\n" head " {\n" \
    "    double start = omp_get_wtime();\n"                      \
    "    fill<<<1, 32>>>(0);\n"                                  \
    "    printf(\"%f\", omp_get_wtime() - start);\n"             \
    "}\n"

#define FAULTY_PROGRAM FAULTY_BODY("int main()")
#define FAULTY_FUNCTION(specifiers) FAULTY_BODY(specifiers " void measure()")
