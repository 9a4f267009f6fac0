<script setup lang="ts">
import 'gl-elements/vue';
import { useTemplateRef } from 'vue';

const vertices = new Float32Array(9);
const canvas = useTemplateRef('canvas');
void canvas.value?.drawn();
</script>

<template>
  <gl-mesh shape="box" :position="[1, 2, 3]" :vertices :uniforms="{ u_size: 1 }" />
  <gl-mesh :pointSize="2" line-width="3" class="a" style="cursor: pointer" hidden />
  <gl-mesh @pointermove="(event) => event.normal[0].toFixed()" />
  <gl-camera controls auto-rotate />
  <gl-label for="a" />
  <gl-canvas ref="canvas" @gl-frame="(event) => event.detail.time.toFixed()" />
  <gl-canvas @gl-warning="(event) => event.detail.code.length" />

  <gl-mesh colour="red" /><!-- WRONG -->
  <gl-mesh point-sise="2" /><!-- WRONG -->
  <gl-mesh shape="cube" /><!-- WRONG -->
  <gl-mesh :opacity="[1]" /><!-- WRONG -->
  <gl-group color="red" /><!-- WRONG -->
  <gl-canvas @gl-error="(event) => event.detail.time" /><!-- WRONG -->
  <gl-mseh /><!-- WRONG -->
</template>
