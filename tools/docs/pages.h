// The text of each generated file.
#pragma once

#include "tools/docs/evidence.h"

#define GENERATED "Written by scripts/generate-docs. Do not edit."

const char *rule_page(Arena *arena, const Evidence *evidence, const Topic *topic);
const char *rule_index(Arena *arena, const Evidence *evidence);
const char *impact_page(Arena *arena, const Evidence *evidence);
const char *impact_initialisers(Arena *arena, const Evidence *evidence); // for rules/impact.c

// chart.c
const char *impact_chart(Arena *arena, const Evidence *evidence);
