# The short way to build throng. CMake does the work, and can be used by itself.

BUILD ?= build
PREFIX ?= /usr/local
CMAKE_FLAGS ?=
# Debian's Python modules belong to its own interpreter, which may not be the first on the PATH.
PYTHON ?= $(if $(wildcard /etc/debian_version),/usr/bin/python3,python3)

.PHONY: all demo test validate validate-gait bench gpu-check install clean help configure
.NOTPARALLEL:
MAKEFLAGS += --no-print-directory

all: configure
	@cmake --build "$(BUILD)" --target products

demo: all
	@mkdir -p "$(BUILD)/demo"
	"$(BUILD)/throng" run examples/city.yaml --fps 25 --video "$(BUILD)/demo/city.mp4" --image "$(BUILD)/demo/city.png"
	@cd "$(BUILD)/demo" && printf '\nVideo: %s/city.mp4\nStill: %s/city.png\n' "$$PWD" "$$PWD"

test: configure
	@cmake --build "$(BUILD)"
	@sh scripts/run-tests "$(BUILD)"

validate: all
	@sh scripts/install-packages validate
	@$(PYTHON) -m validate --build "$(BUILD)" $(VALIDATE_FLAGS)

validate-gait: all
	@sh scripts/install-packages validate
	@$(PYTHON) -m validate.gait --build "$(BUILD)" $(VALIDATE_FLAGS)

bench: all
	@sh scripts/install-packages bench
	@sh bench/build-peers "$(BUILD)"
	@$(PYTHON) bench/compare.py --build "$(BUILD)" $(BENCH_FLAGS)
	@$(PYTHON) bench/swarm_tables.py --build "$(BUILD)"
	@peer="$(BUILD)/peers/venv/bin/python"; [ -x "$$peer" ] || peer="$(PYTHON)"; \
		"$$peer" bench/swarm_niapy.py --build "$(BUILD)"

# Installs nothing, and needs CMake only for drawing, so that it works offline on a bare machine with a GPU.
gpu-check:
	@sh scripts/gpu-check "$(BUILD)" $(GPU_CHECK_FLAGS)

# A shell such as dash or zsh passes PREFIX=~/x on with the tilde still in it.
install: all
	@cmake --install "$(BUILD)" --prefix "$(if $(filter ~/%,$(firstword $(PREFIX))),$(subst ~/,$(HOME)/,$(PREFIX)),$(PREFIX))"

clean:
	@if [ -f "$(BUILD)/CMakeCache.txt" ]; then cmake --build "$(BUILD)" --target clean; fi
	@rm -rf "$(BUILD)/gpu-check" "$(BUILD)/cuda"

configure:
	@sh scripts/install-packages build
	@sh scripts/configure "$(BUILD)" $(CMAKE_FLAGS)

help:
	@echo 'make                      build the libraries, $(BUILD)/throng and throng-mpi'
	@echo 'make demo                 make a video and a still of a town square'
	@echo 'make test                 build and run the tests'
	@echo 'make validate             judge the RiMEA tests and measured crowds, and draw plots'
	@echo 'make validate-gait        plot the built-in walk and run over captured ones'
	@echo 'make bench                time throng beside RVO2, DetourCrowd, JuPedSim, fuzzylite and NiaPy'
	@echo 'make gpu-check            test and time the GPU, and write $(BUILD)/gpu-check.md'
	@echo 'make install PREFIX=DIR   install the program, libraries and headers'
	@echo 'make clean                remove what was compiled'
	@echo
	@echo 'On Debian and Ubuntu each but gpu-check first installs the packages that are missing.'
	@echo 'INSTALL_PACKAGES=no only names them. BUILD=DIR and CMAKE_FLAGS=... go to CMake.'
