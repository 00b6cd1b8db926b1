# For a Gradle project with the PMD or SpotBugs plugin. Copy to .github/workflows/.
name: reviewfix
on:
  push:
    branches: [main, master]
  pull_request:
  pull_request_review:
    types: [submitted]

permissions:
  contents: read
  pull-requests: write

# One run for pushes and one for reviews at a time. In one group, a review would displace a push's waiting run.
concurrency:
  group: reviewfix-${{ github.event.pull_request.number }}-${{ github.event_name }}

jobs:
  check:
    # A review's run builds nothing, so it must not pass under the name of a required check.
    name: ${{ github.event_name == 'pull_request' && 'check' || 'answer the review' }}
    if: github.event_name != 'push'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: gradle
      - name: Have Gradle write SpotBugs' report and the class path, which by default it does not
        run: |
          cat >"$RUNNER_TEMP/reviewfix.gradle" <<'SCRIPT'
          allprojects {
            tasks.configureEach { task ->
              if (task.class.simpleName.startsWith('SpotBugsTask')) task.reports.maybeCreate('xml').required.set(true)
            }
            plugins.withId('java') {
              def classpath = files({ [sourceSets.main.compileClasspath, sourceSets.test.compileClasspath] })
              def list = layout.buildDirectory.file('classpath.txt')
              tasks.register('writeClasspath') {
                inputs.files classpath
                outputs.file list
                doLast { list.get().asFile.text = classpath.asPath }
              }
            }
          }
          SCRIPT
      # Your own gate. With --continue, every module's reports are written although one has findings.
      - if: github.event_name == 'pull_request'
        run: ./gradlew --init-script "$RUNNER_TEMP/reviewfix.gradle" --continue writeClasspath check
      - if: ${{ !cancelled() }}
        uses: YOUR-ORG/reviewfix@REF
        with:
          build: ./gradlew --quiet testClasses
          offer-apply: false # Make it true once apply.yml is on the default branch.
          # Optional. Most review comments, and findings without a built-in rule, need a model.
          model-url: ${{ vars.REVIEWFIX_MODEL_URL }}
          model: ${{ vars.REVIEWFIX_MODEL }}
          api-key: ${{ secrets.REVIEWFIX_API_KEY }}

  # Caches reviewfix for every pull request. What a pull request's own run caches serves no other.
  cache:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    steps:
      - uses: YOUR-ORG/reviewfix@REF
        with:
          install-only: true
