<ruleset name="shop" xmlns="http://pmd.sourceforge.net/ruleset/2.0.0">
  <description>One rule, which needs the class path to see a library's collection.</description>
  <rule ref="category/java/bestpractices.xml/UseCollectionIsEmpty"/>
</ruleset>
