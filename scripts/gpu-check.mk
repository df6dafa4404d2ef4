# Builds the programs of scripts/gpu-check with no CMake. That script sets OUT, CUDA_FOLDER and NVCC.

CFLAGS ?= -O2
flags := -std=c11 -ffp-contract=off -fno-math-errno -D_POSIX_C_SOURCE=200809L -Iinclude -Isrc -Iapp -Itests
folders := base device gpu place route world mind swarm
headers := $(wildcard include/throng/*.h $(folders:%=src/%/*.h) src/kernels/* app/*.h tests/gpu/check/*.h)
sources := $(wildcard $(folders:%=src/%/*.c))
# First, since they take longest.
cuda := $(OUT)/cuda_program.o $(OUT)/cuda_minds.o
opencl := $(OUT)/opencl_program.o $(OUT)/opencl_minds.o
core := $(if $(NVCC),$(cuda)) $(opencl) $(sources:%.c=$(OUT)/%.o)
checks := $(patsubst %.c,$(OUT)/%.o,$(wildcard tests/gpu/check/*.c app/bench_*.c) tests/core/random_rules.c)
flags += -DTHRONG_OPENCL $(if $(NVCC),-DTHRONG_CUDA)

.PHONY: all always
all: $(OUT)/gpu_check $(OUT)/name_device

$(OUT)/gpu_check: $(core) $(checks)
$(OUT)/name_device: $(core) $(OUT)/tests/gpu/name_device.o
$(OUT)/gpu_check $(OUT)/name_device:
	$(CC) $(LDFLAGS) $^ -o $@ -pthread -lm -ldl

# Changes only when the settings do, as when a toolkit has been installed since the last run.
$(OUT)/settings: always
	@mkdir -p $(@D)
	@echo '$(CC) $(CFLAGS) $(flags)' | cmp -s - $@ || echo '$(CC) $(CFLAGS) $(flags)' >$@

$(OUT)/%.o: %.c $(headers) $(OUT)/settings
	@mkdir -p $(@D)
	$(CC) $(flags) $(CFLAGS) -c $< -o $@

$(opencl): $(OUT)/opencl_%.o: $(OUT)/settings always
	PROGRAM=$* sh scripts/embed-kernels $(OUT)/$*.cl $(@:.o=.c)
	$(CC) $(flags) -c $(@:.o=.c) -o $@

$(cuda): $(OUT)/cuda_%.o: $(OUT)/settings always
	PROGRAM=$* NVCC='$(NVCC)' sh scripts/compile-cuda $(CUDA_FOLDER)$(if $(filter minds,$*),/minds) $(@:.o=.c)
	$(CC) $(flags) -c $(@:.o=.c) -o $@
