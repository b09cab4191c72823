// Stands in for: cuda/std/*
// libcu++ mirrors the standard library.
#pragma once

#include <array>
#include <functional>
#include <limits>
#include <tuple>
#include <type_traits>

namespace cuda {
namespace std {
using namespace ::std;
}
}
