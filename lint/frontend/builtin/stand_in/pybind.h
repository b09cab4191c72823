// Stands in for: pybind11/*.h
// Also has: pybind11::*
#pragma once

#include <prelude/unknown.h>
#include <stand_in/python.h>

namespace pybind11 {
struct module_ : __cudalint_unknown {
    __CUDALINT_FROM_ANYTHING(module_)
    template <class... A> module_ &def(const A &...);
    template <class... A> module_ &impl(const A &...);
};
typedef module_ module;
template <class...> using class_ = module_;
template <class T, int = 0> struct array_t : __cudalint_unknown { __CUDALINT_FROM_ANYTHING(array_t) };
struct array : __cudalint_unknown { enum { c_style = 1, f_style, forcecast = 16 }; };
template <class...> struct call_guard {};
__CUDALINT_OPEN_CLASS(object) __CUDALINT_OPEN_CLASS(list) __CUDALINT_OPEN_CLASS(dict) __CUDALINT_OPEN_CLASS(tuple)
__CUDALINT_OPEN_CLASS(arg) __CUDALINT_OPEN_CLASS(gil_scoped_release) __CUDALINT_OPEN_CLASS(gil_scoped_acquire)
}
namespace py = pybind11;

#define __CUDALINT_REGISTRATION(parameter) \
    static void __CUDALINT_JOIN(__cudalint_register_, __COUNTER__)(pybind11::module_ &parameter)
#define PYBIND11_MODULE(name, module, ...) __CUDALINT_REGISTRATION(module)
