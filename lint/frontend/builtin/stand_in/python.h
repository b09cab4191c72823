// Stands in for: Python.h numpy/*.h
// Also has: Py[A-Z_]* NPY_* npy_* METH_* import_array
// The C interface of Python.
#pragma once

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct _object PyObject;
typedef long Py_ssize_t;
#define Py_BEGIN_ALLOW_THREADS {
#define Py_END_ALLOW_THREADS }
#define Py_RETURN_NONE return 0
#define PyMODINIT_FUNC PyObject *
