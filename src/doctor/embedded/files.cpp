// The files that helpers.cpp runs. The build gives their paths.
asm(".pushsection .rodata\n"
    ".globl hipguide_probe, hipguide_probe_end, hipguide_inventory\n"
    "hipguide_probe: .incbin \"" PROBE
    "\"\n"
    "hipguide_probe_end:\n"
    "hipguide_inventory: .incbin \"" INVENTORY
    "\"\n"
    ".byte 0\n"
    ".popsection");
