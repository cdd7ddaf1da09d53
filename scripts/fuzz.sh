#!/usr/bin/env bash
# Fuzzes the readers, one on each core. It needs build-sanitize/sosie_fuzz, which `make fuzz` builds.
#
# Usage: fuzz.sh SECONDS [READER...]
# With 0 seconds it makes a short seeded pass, which starts from the seeds and the earlier findings
# alone. Longer passes keep what they have learnt. An input that fails is saved in build-sanitize/fuzz;
# once it is fixed, it belongs in tests/fuzz/findings/READER.
set -euo pipefail
script=$(realpath "$0")
cd "$(dirname "$script")/.."

readers=(sos overrides prism jani uppaal program eastadl signals parameters spectra policy scenario aut dot
  mcl uml scxml actions suite)
work=build-sanitize/fuzz
seeds=tests/fuzz/seeds
alarm=examples/car-alarm

# Each input is written to a file, and waiting for a disk would cost much of the time.
if [[ -w /dev/shm ]]; then
  export TMPDIR=/dev/shm
fi

joined() {
  cat "$1"
  printf '\f'
  cat "$2"
}

write_seeds() {
  local into=$2
  case $1 in
    sos) cp examples/{firefighters,relay,rescue,tsunami,tutorial}/*.sos "$into" ;;
    prism) joined examples/prism/pumps.{sm,props} >"$into/pumps" ;;
    overrides) cp $seeds/causes.json "$into" ;;
    jani) cp $seeds/*.jani "$into" ;;
    uppaal)
      cp examples/timed/charger.xml "$into"
      joined examples/timed/charger.xml $seeds/queries.q >"$into/queries"
      ;;
    program)
      cp examples/java/*.toml "$into"
      joined examples/python/wildfire.toml $seeds/answer.json >"$into/wildfire"
      ;;
    eastadl) joined examples/brake/brake.{eaxml,toml} >"$into/brake" ;;
    signals) joined $seeds/{test,bench}.csv >"$into/test" ;;
    parameters) cp examples/tsunami/tests.csv "$into" ;;
    spectra) head -n 12 examples/relay/records.csv >"$into/records" ;;
    policy) cp examples/traffic/policy.xml "$into" ;;
    scenario) cp $seeds/scenario.txt "$into" ;;
    suite) cp $seeds/suite.json "$into" ;;
    aut) cp $alarm/alarm.aut $alarm/purposes/*.aut "$into" ;;
    dot) cp $seeds/*.dot "$into" ;;
    mcl) cp $alarm/*.mcl "$into" ;;
    uml) cp $alarm/car_alarm.uml "$into" ;;
    scxml) joined $alarm/{car_alarm.scxml,labels.toml} >"$into/alarm" ;;
    actions) cp $alarm/car_alarm.sos "$into" ;;
    *) echo "There is no reader $1, only: ${readers[*]}" >&2 && exit 2 ;;
  esac
  if [[ -d tests/fuzz/findings/$1 ]]; then
    cp "tests/fuzz/findings/$1"/* "$into"
  fi
}

fuzz() {
  local seconds=$1 reader=$2
  local corpus=$work/$reader length=("-max_total_time=$seconds")
  if ((seconds == 0)); then
    corpus=$work/short/$reader
    length=(-seed=1 -runs=1000)
    rm -rf "$corpus"
  fi
  mkdir -p "$corpus"
  write_seeds "$reader" "$corpus"
  if SOSIE_FUZZ=$reader build-sanitize/sosie_fuzz "${length[@]}" -timeout=120 -rss_limit_mb=4096 \
    -artifact_prefix="$work/$reader-" "$corpus" >"$work/$reader.log" 2>&1; then
    echo "$reader: $(grep DONE "$work/$reader.log")"
  else
    tail -n 60 "$work/$reader.log"
    echo "$reader: FAILED" && exit 1
  fi
}

if (($# == 2)); then
  fuzz "$1" "$2"
else
  (($# == 1)) || readers=("${@:2}")
  printf '%s\n' "${readers[@]}" | xargs -P "$(nproc)" -n 1 "$script" "$1"
fi
