emu13_library(emu13_cpu m)
# The coprocessor needs each operation rounded on its own, and no errno. Packing the small stores
# of an instruction into vectors costs more than it saves.
target_compile_options(emu13_cpu PRIVATE -fno-math-errno -ffp-contract=off -fno-tree-vectorize)
