/* libFuzzer's entry to the target that WSC_FUZZ_TARGET names. */
#include "targets.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const FuzzTarget *target = fuzz_targets;
    while (target->name && g_strcmp0(target->name, g_getenv("WSC_FUZZ_TARGET")) != 0)
        target++;
    if (!target->name)
        g_error("WSC_FUZZ_TARGET names no target");
    fuzz_run(target, bytes, length);
    return 0;
}
