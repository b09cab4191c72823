// An enumerator that widens its type's range to the codes that are declared when used.
#pragma once

#define __CUDALINT_ROOM(type) __cudalint_room_in_##type = 1 << 20
