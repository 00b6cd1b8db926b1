// A pipeline that Gerrit Trigger starts. See docs/gerrit.md.
pipeline {
    agent any // With reviewfix, Maven and a JDK, which reviewfix's compile check uses too.
    options { skipDefaultCheckout() }
    triggers {
        gerrit(
            silentMode: true,
            gerritProjects: [[compareType: 'PLAIN', pattern: 'YOUR-PROJECT', branches: [[compareType: 'ANT', pattern: '**']]]],
            triggerOnEvents: [
                [$class: 'PluginPatchsetCreatedEvent'],
                // The event has only a review's message, which counts the comments on lines.
                [$class: 'PluginCommentAddedContainsEvent', commentAddedCommentContains: '(?s).*[(][0-9]+ comments?[)].*']
            ]
        )
    }
    stages {
        stage('Check out') {
            steps {
                checkout scmGit(
                    branches: [[name: env.GERRIT_PATCHSET_REVISION]],
                    extensions: [cleanBeforeCheckout()],
                    userRemoteConfigs: [[
                        url: "https://review.example.com/a/${env.GERRIT_PROJECT}",
                        refspec: "${env.GERRIT_REFSPEC}:${env.GERRIT_REFSPEC}",
                        credentialsId: 'reviewfix-gerrit'
                    ]]
                )
            }
        }
        stage('Reports') {
            when { not { environment name: 'GERRIT_EVENT_TYPE', value: 'comment-added' } }
            steps {
                // Every module's report and class path. If a gate fails before they are written, the second call leaves the gates out.
                sh '''
                    goals='pmd:pmd dependency:build-classpath -Dmdep.outputFile=target/classpath.txt'
                    mvn --batch-mode test-compile $goals || mvn --batch-mode --fail-never compiler:compile $goals
                '''
            }
        }
        stage('Suggest') {
            // One run at a time for each change: Gerrit lets nobody but an administrator delete a double.
            options { lock("reviewfix ${env.GERRIT_CHANGE_URL}") }
            environment { REVIEWFIX_THREADS_ONLY = "${env.GERRIT_EVENT_TYPE == 'comment-added'}" }
            steps {
                withCredentials([usernamePassword(credentialsId: 'reviewfix-gerrit', usernameVariable: 'GERRIT_USER', passwordVariable: 'GERRIT_PASSWORD')]) {
                    warnError('reviewfix could not finish') {
                        sh 'reviewfix pr'
                    }
                }
            }
        }
        // Your own build and its gates come last: after a stage that fails, Jenkins skips the rest.
        stage('Build') {
            when { not { environment name: 'GERRIT_EVENT_TYPE', value: 'comment-added' } }
            steps {
                sh 'mvn --batch-mode verify pmd:check'
            }
        }
    }
}
