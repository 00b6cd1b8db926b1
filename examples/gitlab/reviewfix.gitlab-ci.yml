# Suggested changes on merge requests. Include this file, and set GITLAB_TOKEN: see docs/gitlab.md.

variables:
  # The project that holds your copy of reviewfix, and a tag or commit there. Not used if the image has reviewfix.
  REVIEWFIX_SOURCE: YOUR-GROUP/reviewfix
  REVIEWFIX_REF: REF

.reviewfix:
  image: golang:1.26-trixie
  # Of the project's defaults, only the choice of runners suits these jobs.
  inherit:
    default: [tags]
  # After every job that may write a report. Their artifacts are downloaded.
  stage: .post
  # One run at a time for each merge request, so that two never post the same.
  resource_group: reviewfix-$CI_COMMIT_REF_SLUG
  allow_failure: true
  cache:
    - key: reviewfix-$REVIEWFIX_REF
      paths: [.reviewfix-bin]
    # The libraries that the build's class paths name, if the build keeps them under this key.
    - key: reviewfix-libraries
      paths: [.m2/repository]
      policy: pull
  before_script:
    - |
      export PATH="$PATH:$CI_PROJECT_DIR/.reviewfix-bin"
      if ! command -v reviewfix; then
        source=$(mktemp -d)
        git -C "$source" init --quiet
        git -C "$source" fetch --quiet --depth 1 "${CI_REPOSITORY_URL%"$CI_PROJECT_PATH.git"}$REVIEWFIX_SOURCE.git" "$REVIEWFIX_REF"
        git -C "$source" checkout --quiet FETCH_HEAD
        go build -C "$source" -o "$CI_PROJECT_DIR/.reviewfix-bin/reviewfix" ./cmd/reviewfix
      fi
    - |
      if ! command -v javac && git ls-files --error-unmatch '*.java' >/dev/null 2>&1; then
        { apt-get update -qq && apt-get install -qq --no-install-recommends openjdk-25-jdk-headless; } >/dev/null ||
          echo "No JDK could be installed, so fixes are not compiled. Give .reviewfix an image that has one."
      fi

reviewfix:
  extends: .reviewfix
  rules:
    # A merge train is about to merge, which is too late for suggestions.
    - if: $CI_MERGE_REQUEST_IID && $CI_MERGE_REQUEST_EVENT_TYPE != "merge_train"
      # An analyzer that has findings usually fails its job.
      when: always
    # A project without merge request rules has only branch pipelines: GitLab starts none for jobs in .post alone.
    - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS
      when: always
  script:
    - reviewfix pr --code-quality gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json

# A comment starts no pipeline. Run this job, or run it again, to have new comments answered. It builds nothing.
reviewfix-answer:
  extends: .reviewfix
  needs: []
  rules:
    - if: $CI_MERGE_REQUEST_IID && $CI_MERGE_REQUEST_EVENT_TYPE != "merge_train"
      when: manual
      allow_failure: true
    - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS
      when: manual
      allow_failure: true
  variables:
    REVIEWFIX_BUILD: ""
    REVIEWFIX_CHECK: ""
    REVIEWFIX_FORMATTER: ""
  script:
    - reviewfix pr --threads-only

# Carries out "/reviewfix apply": comment, then run this job. It is there if REVIEWFIX_OFFER_APPLY is "true". It checks nothing out.
reviewfix-apply:
  extends: .reviewfix
  needs: []
  resource_group: reviewfix-apply-$CI_COMMIT_REF_SLUG
  rules:
    - if: $REVIEWFIX_OFFER_APPLY != "true" || $CI_MERGE_REQUEST_EVENT_TYPE == "merge_train"
      when: never
    - if: $CI_MERGE_REQUEST_IID || $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS
      when: manual
      allow_failure: true
  variables:
    GIT_STRATEGY: none
    REVIEWFIX_BUILD: ""
    REVIEWFIX_CHECK: ""
    REVIEWFIX_FORMATTER: ""
  script:
    - reviewfix pr --apply-only

# GitLab shows a merge request's report only as a difference from its target's. Against an empty one, each finding is new.
reviewfix-baseline:
  image: busybox
  inherit:
    default: [tags]
  allow_failure: true
  stage: .post
  dependencies: []
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      when: always
  variables:
    GIT_STRATEGY: none
  script:
    - echo '[]' > gl-code-quality-report.json
  artifacts:
    reports:
      codequality: gl-code-quality-report.json
