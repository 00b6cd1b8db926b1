# The .gitlab-ci.yml of a Maven project. See docs/gitlab.md.
include:
  - project: YOUR-GROUP/reviewfix
    ref: REF
    file: examples/gitlab/reviewfix.gitlab-ci.yml

variables:
  REVIEWFIX_SOURCE: YOUR-GROUP/reviewfix
  REVIEWFIX_REF: REF

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

build:
  image: maven:3-eclipse-temurin-17
  variables:
    MAVEN_OPTS: -Dmaven.repo.local=$CI_PROJECT_DIR/.m2/repository
  # The libraries that the class paths name. The template's jobs read this cache.
  cache:
    key: reviewfix-libraries
    paths: [.m2/repository]
    when: always
  script:
    # Every module's report and class path. If a gate fails before they are written, the second call leaves the gates out.
    - goals='pmd:pmd dependency:build-classpath -Dmdep.outputFile=target/classpath.txt'
    - mvn --batch-mode test-compile $goals || mvn --batch-mode --fail-never compiler:compile $goals
    # Your own build and its gates.
    - mvn --batch-mode verify pmd:check
  artifacts:
    when: always
    paths: ["**/target/*.xml", "**/target/classpath.txt", "**/target/classes/", "**/target/generated-sources/"]
