<ruleset name="shop" xmlns="http://pmd.sourceforge.net/ruleset/2.0.0">
  <description>The rules that the tests rely on.</description>
  <rule ref="category/java/bestpractices.xml/UseCollectionIsEmpty"/>
  <rule ref="category/java/codestyle.xml/UnnecessaryImport"/>
  <rule ref="category/java/performance.xml/UseIndexOfChar"/>
</ruleset>
