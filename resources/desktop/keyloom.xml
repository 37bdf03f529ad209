<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-keyloom+json">
    <comment>Keyloom model</comment>
    <sub-class-of type="application/json"/>
    <icon name="keyloom"/>
    <glob pattern="*.keyloom.json" weight="60"/>
  </mime-type>
</mime-info>
