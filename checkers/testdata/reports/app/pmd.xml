<?xml version="1.0" encoding="UTF-8"?>
<pmd xmlns="http://pmd.sourceforge.net/report/2.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://pmd.sourceforge.net/report/2.0.0 https://pmd.github.io/schema/report_2_0_0.xsd" version="7.17.0" timestamp="2026-12-25T19:10:32.464">
<file name="/home/runner/work/shop/shop/app/src/main/java/shop/Till.java">
<violation beginline="5" endline="5" begincolumn="33" endcolumn="52" rule="UseCollectionIsEmpty" ruleset="Best Practices" package="shop" class="Till" method="isIdle" externalInfoUrl="https://docs.pmd-code.org/pmd-doc-7.17.0/pmd_rules_java_bestpractices.html#usecollectionisempty" priority="3">
Substitute calls to size() == 0 (or size() != 0, size() &gt; 0, size() &lt; 1) with calls to isEmpty()
</violation>
<violation beginline="9" endline="9" begincolumn="16" endcolumn="33" rule="UseIndexOfChar" ruleset="Performance" package="shop" class="Till" method="comma" externalInfoUrl="https://docs.pmd-code.org/pmd-doc-7.17.0/pmd_rules_java_performance.html#useindexofchar" priority="3">
String.indexOf(char) is faster than String.indexOf(String).
</violation>
</file>
<suppressedviolation filename="/home/runner/work/shop/shop/app/src/main/java/shop/Till.java" suppressiontype="//nopmd" msg="String.indexOf(char) is faster than String.indexOf(String)." usermsg="
"></suppressedviolation>
</pmd>
