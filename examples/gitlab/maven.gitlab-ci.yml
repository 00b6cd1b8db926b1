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
  script:
    - mvn --batch-mode verify pmd:pmd
  artifacts:
    when: always
    paths: ["**/target/pmd.xml"]
