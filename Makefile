# The front door. CMake does the building; see CMakePresets.json.

# Other people's models with known answers, for `conformance` and `bench`.
DATA ?= ../shared/data
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=
# For each reader; 0 is a short seeded pass.
FUZZ_SECONDS ?= 600

.PHONY: all configure demo test conformance sanitize threads fuzz lint format bench deb clean

all: configure
	cmake --build --preset release -j $(JOBS) --target sosie

configure:
	@scripts/install-packages.sh build
	cmake --preset release $(CMAKE_FLAGS) --log-level=WARNING

demo: all
	build/sosie check examples/rescue/rescue.sos

test: configure
	@scripts/install-packages.sh test
	cmake --build --preset release -j $(JOBS)
	ctest --test-dir build -j $(JOBS) --output-on-failure --no-tests=error --timeout 900

# The schema of Stryker's reports, from its npm package.
SCHEMA = build/mutation-testing-report-schema.json
$(SCHEMA): | configure
	@scripts/install-packages.sh conformance
	cd build && tar -xOf "$$(npm pack --silent mutation-testing-report-schema@3.9.0)" \
	  package/dist/src/mutation-testing-report-schema.json >schema.part
	mv build/schema.part $@

conformance: configure $(SCHEMA)
	@scripts/install-packages.sh conformance
	cmake --build --preset release -j $(JOBS) --target sosie_conformance
	SOSIE_DATA=$(DATA) SOSIE_SCHEMA=$(SCHEMA) build/sosie_conformance

# The tests under AddressSanitizer and UndefinedBehaviorSanitizer, or under ThreadSanitizer. Those
# named Slow only make many runs of code that the others cover. Checked code that is not optimised
# has larger frames, so it needs a larger stack to reach the limits of nesting.
LARGE_STACK = ulimit -s 65536 &&
sanitize threads:
	@scripts/install-packages.sh build
	@scripts/install-packages.sh test
	@scripts/install-packages.sh sanitize
	cmake --preset $@ --log-level=WARNING
	cmake --build --preset $@ -j $(JOBS) --target sosie_tests
	$(LARGE_STACK) ctest --test-dir build-$@ -j $(JOBS) --output-on-failure --no-tests=error --timeout 900 \
	  --exclude-regex Slow

fuzz:
	@scripts/install-packages.sh build
	@scripts/install-packages.sh sanitize
	cmake --preset sanitize --log-level=WARNING
	cmake --build --preset sanitize -j $(JOBS) --target sosie_fuzz
	$(LARGE_STACK) scripts/fuzz.sh $(FUZZ_SECONDS)

lint: configure
	@scripts/install-packages.sh lint
	scripts/lint.sh

format:
	@scripts/install-packages.sh lint
	find src tests bench -name '*.[ch]pp' -exec clang-format-19 -i {} +

bench: configure
	@scripts/install-packages.sh bench
	cmake --build --preset release -j $(JOBS) --target sosie message_cost \
	  nand_baseline tandem_baseline rescue_baseline platoon_baseline
	python3 bench/run.py --data $(DATA) $(BENCH_FLAGS)

deb: all
	@scripts/install-packages.sh deb
	cd build && cpack

clean:
	rm -rf build build-sanitize build-threads
