<script lang="ts">
  import 'gl-elements/svelte';
  import type { GlCanvas } from 'gl-elements/svelte';

  let canvas: GlCanvas | undefined = $state();
</script>

<gl-mesh shape="box" position={[1, 2, 3]} vertices={new Float32Array(9)} uniforms={{ u_size: 1 }}></gl-mesh>
<gl-mesh pointSize={2} line-width="3" class="a" style="cursor: pointer" data-id="1" hidden></gl-mesh>
<gl-mesh role="presentation" onpointermove={(event) => event.normal[0].toFixed()}></gl-mesh>
<gl-camera controls auto-rotate></gl-camera>
<gl-label for="a"></gl-label>
<gl-canvas bind:this={canvas} ongl-frame={(event) => event.detail.time.toFixed()}></gl-canvas>
<gl-canvas ongl-warning={(event) => event.detail.code.length}></gl-canvas>

<gl-mesh colour="red"></gl-mesh><!-- WRONG -->
<gl-mesh point-sise="2"></gl-mesh><!-- WRONG -->
<gl-mesh shape="cube"></gl-mesh><!-- WRONG -->
<gl-mesh opacity={[1]}></gl-mesh><!-- WRONG -->
<gl-group color="red"></gl-group><!-- WRONG -->
<gl-canvas ongl-error={(event) => event.detail.time}></gl-canvas><!-- WRONG -->
