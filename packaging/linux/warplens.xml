<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-warplens">
    <comment>WarpLens sketch</comment>
    <sub-class-of type="text/plain"/>
    <icon name="warplens"/>
    <glob pattern="*.warp"/>
  </mime-type>
</mime-info>
