<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="oddsmith" tests="{{ cases|length }}" failures="{{ failures }}">
  <testsuite name="balance" tests="{{ cases|length }}" failures="{{ failures }}" errors="0" skipped="{{ skipped }}">
{%- for case in cases %}
    <testcase classname="{{ case.scenario }}" name="{{ case.name }}">
      {%- if case.element %}<{{ case.element }} message="{{ case.message }}">{{ case.details }}</{{ case.element }}>{% endif -%}
    </testcase>
{%- endfor %}
  </testsuite>
</testsuites>
