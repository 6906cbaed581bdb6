# Copy to .github/actions/install-fctd/action.yml.
name: Install fctd
description: Installs a release of fctd, or builds it if asked to, and a JDK with its source

# Fill in the defaults. Repository variables will not do, since a pull request from a fork gets none.
inputs:
  url:
    description: The address of a release's archive for Linux
    default: ""
  sha256:
    description: The hash of that archive
    default: ""
  repository:
    description: To build from source instead, the git URL of fctd
    default: ""
  revision:
    description: For such a build, a branch, a tag or a full commit id
    default: HEAD

runs:
  using: composite
  steps:
    - name: Install the JDK
      shell: bash
      run: |
        sudo apt-get update -qq
        sudo apt-get install -y -qq --no-install-recommends openjdk-17-jdk-headless openjdk-17-source
        echo "JAVA_HOME=/usr/lib/jvm/java-17-openjdk-$(dpkg --print-architecture)" >> "$GITHUB_ENV"
        echo "$RUNNER_TEMP/fctd/bin" >> "$GITHUB_PATH"

    - name: Download fctd
      if: inputs.repository == ''
      shell: bash
      env:
        FCTD_URL: ${{ inputs.url }}
        FCTD_SHA256: ${{ inputs.sha256 }}
      run: |
        archive="$RUNNER_TEMP/fctd.tar.gz"
        curl --fail --silent --show-error --location --output "$archive" --url "${FCTD_URL:?fill in the url in .github/actions/install-fctd/action.yml}"
        echo "${FCTD_SHA256:?fill in the sha256 too}  $archive" | sha256sum --check --strict
        mkdir -p "$RUNNER_TEMP/fctd"
        tar xzf "$archive" -C "$RUNNER_TEMP/fctd" --strip-components=1

    - name: Fetch the source
      if: inputs.repository != ''
      id: source
      shell: bash
      env:
        REPOSITORY: ${{ inputs.repository }}
        REVISION: ${{ inputs.revision }}
      run: |
        sudo apt-get install -y -qq --no-install-recommends libz3-dev
        git init --quiet "$RUNNER_TEMP/fctd-source"
        cd "$RUNNER_TEMP/fctd-source"
        git fetch --quiet --depth 1 -- "$REPOSITORY" "${REVISION:-HEAD}"
        git checkout --quiet FETCH_HEAD
        echo "commit=$(git rev-parse HEAD)" >> "$GITHUB_OUTPUT"

    - uses: actions/cache/restore@v4
      if: inputs.repository != ''
      id: build
      with:
        path: ${{ runner.temp }}/fctd
        key: fctd-build-${{ runner.arch }}-${{ steps.source.outputs.commit }}

    - name: Build fctd
      if: inputs.repository != '' && steps.build.outputs.cache-hit != 'true'
      shell: bash
      run: |
        rustup toolchain install stable --profile minimal --no-self-update
        cargo +stable install --locked --path "$RUNNER_TEMP/fctd-source" --root "$RUNNER_TEMP/fctd"

    # Saved here, so that a failing gate does not lose the build.
    - uses: actions/cache/save@v4
      if: inputs.repository != '' && steps.build.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/fctd
        key: ${{ steps.build.outputs.cache-primary-key }}
