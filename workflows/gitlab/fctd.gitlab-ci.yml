# Copy to the top of the repository, and include it from .gitlab-ci.yml.

# Without these rules, a merge request gets two pipelines: one with the gate alone, and one with all other jobs.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS && $CI_PIPELINE_SOURCE == "push"
      when: never
    - when: always

.fctd:
  # A download needs only Debian with curl and git, such as buildpack-deps:bookworm-scm.
  image: rust:1-bookworm
  # Every pipeline has this stage, whatever its `stages` are. With no needs, the job still starts at once.
  stage: .post
  needs: []
  variables:
    GIT_DEPTH: "0"
    GIT_SUBMODULE_STRATEGY: recursive
  cache:
    key: $CI_JOB_NAME_SLUG
    paths: [.fctd-cache, .fctd-install]
    when: always
  before_script:
    - apt-get update -qq
    - apt-get install -y -qq --no-install-recommends openjdk-17-jdk-headless openjdk-17-source
    - |
      if [ -z "${FCTD_REPOSITORY:-}" ]; then
        root=$(mktemp -d)
        curl --fail --silent --show-error --location --output "$root/fctd.tar.gz" --url "${FCTD_URL:?set this CI/CD variable}"
        echo "${FCTD_SHA256:?set this CI/CD variable}  $root/fctd.tar.gz" | sha256sum --check --strict || exit 1
        tar xzf "$root/fctd.tar.gz" -C "$root" --strip-components=1
      else
        apt-get install -y -qq --no-install-recommends libz3-dev
        checkout=$(mktemp -d)
        git init --quiet "$checkout"
        git -C "$checkout" fetch --quiet --depth 1 -- "$FCTD_REPOSITORY" "${FCTD_REVISION:-HEAD}"
        git -C "$checkout" checkout --quiet FETCH_HEAD
        root="$CI_PROJECT_DIR/.fctd-install/$(git -C "$checkout" rev-parse HEAD)"
        if [ ! -x "$root/bin/fctd" ]; then
          rm -rf "$CI_PROJECT_DIR/.fctd-install"
          cargo install --locked --path "$checkout" --root "$root"
        fi
      fi
      export PATH="$root/bin:$PATH"

fctd-gate:
  extends: .fctd
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - |
      # The first is set in a merged-results pipeline, whose HEAD already holds the target branch.
      base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
      fctd gate --base "$base" --format junit --output fctd-gate.xml || [ $? -eq 1 ]
      fctd gate --base "$base" --format text --output -
  artifacts:
    when: always
    reports:
      junit: fctd-gate.xml

fctd-report:
  extends: .fctd
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  script:
    # Exit code 1 means that the report is whole, and shows a fault.
    - fctd report --output fctd-report || [ $? -eq 1 ]
  artifacts:
    paths: [fctd-report]
