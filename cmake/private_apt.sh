# private_apt TYPE SUITE... sets the array $apt to an apt-get that knows only those Debian suites, and keeps its state
# in ./apt, so that the system's packages are left alone. TYPE is deb or deb-src.
# shellcheck shell=bash
private_apt() {
  mkdir -p apt/{lists,cache/archives}/partial
  touch apt/status
  local mirror suite
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  [[ -n $mirror ]] || { echo "This needs Debian, on which 'apt-get update' has been run" >&2 && exit 1; }
  for suite in "${@:2}"; do
    echo "$1 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
  done >apt/sources.list
  apt=(apt-get -qq -o Dir::Etc::sourcelist="$PWD/apt/sources.list" -o Dir::Etc::sourceparts=- -o Dir::Cache="$PWD/apt/cache"
    -o Dir::State::lists="$PWD/apt/lists" -o Dir::State::status="$PWD/apt/status" -o APT::Sandbox::User="$(id -un)"
    -o Debug::NoLocking=true -o Acquire::Languages=none)
  "${apt[@]}" update
}
